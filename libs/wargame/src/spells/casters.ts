import { isDeployed, isInGame } from '../battle/state';
import type { DeployedUnit, Unit } from '../battle/state';
import { WARGAME_LIMITS } from '../limits';
import { noteOf } from '../rules/rule-notes';
import { totalOf } from '../rules/traits';
import type { Effect } from '../rules/traits';
import type { Kind } from '../rules/vocabulary';
import { sees } from '../shooting/line-of-fire';
import { distanceBetween, nearestFirst } from '../table/geometry';
import type { Battle, Play } from '../types';
import { fighterOf, livingKinds, traitsOf } from '../units/fighter';

// Who can cast spells, and with what.

/** For one unit in one round, whatever its ratings, so that an activation played by the bot is one append. */
const MOST_SPELLS = WARGAME_LIMITS.spellsPerRound;

/** Tokens that one unit puts towards a roll, or against it. */
export interface Stake {
  readonly unit: Unit;
  readonly tokens: number;
}

/** The rule by which the unit would try its next spell: those that cost nothing first, and of them the surest. */
export function nextCasting(battle: Battle, unit: Unit): Effect | undefined {
  let used = unit.spellsCast;
  if (used >= MOST_SPELLS) return undefined;
  // Casters with the same rule do not add up.
  const bestByRule = new Map(
    ofLivingModels(battle, unit, 'cast-spells')
      .sort((a, b) => a.value - b.value || b.needs - a.needs)
      .map((casterRule) => [casterRule.rule, casterRule]),
  );
  const free = [...bestByRule.values()]
    .sort((a, b) => a.needs - b.needs)
    .find(({ value }) => (used -= value) < 0);
  return free ?? tokenCasting(battle, unit);
}

/** The surest rule by which a living model of the unit spends tokens. */
export function tokenCasting(battle: Battle, unit: Unit): Effect | undefined {
  return ofLivingModels(battle, unit, 'cast-with-tokens').sort((a, b) => a.needs - b.needs)[0];
}

/** As a round opens. A unit's casters share one store, as large as theirs together. */
export function gainTokens(play: Play): void {
  for (const unit of play.state.units.filter(isInGame)) {
    const sources = ofLivingModels(play, unit, 'cast-with-tokens');
    const [first] = sources;
    const room = sources.reduce((total, { keeps }) => total + keeps, 0);
    const tokens = Math.min(room, unit.tokens + totalOf(sources));
    if (!first || tokens === unit.tokens) continue;
    play.emit({
      type: 'TokensGained',
      data: { unitId: unit.id, tokens, rules: [noteOf(first, totalOf(sources))] },
    });
  }
}

/** The units of a team that could spend tokens on this caster's roll: the caster first, and then the nearest. */
export function onlookers(battle: Battle, caster: DeployedUnit, teamId: string): DeployedUnit[] {
  const { state, content } = battle;
  const near = state.units
    .filter(isDeployed)
    .filter(
      (unit) =>
        unit.tokens > 0 &&
        unit.teamId === teamId &&
        !unit.shaken &&
        distanceBetween(unit.position, caster.position) <= content.rulebook.core.tokenReach &&
        tokenCasting(battle, unit) !== undefined &&
        (unit === caster || sees(battle, unit, unit.position, caster)),
    );
  return nearestFirst(caster.position, near);
}

/** Takes up to `wanted` tokens from the units in order, each as far as it `offers`. */
export function stakesOf(units: readonly Unit[], wanted: number, offers: (unit: Unit) => number): Stake[] {
  let left = wanted;
  return units.flatMap((unit) => {
    const tokens = Math.min(left, offers(unit));
    left -= tokens;
    return tokens > 0 ? [{ unit, tokens }] : [];
  });
}

export function tokensOf(stakes: readonly Stake[]): number {
  return stakes.reduce((total, { tokens }) => total + tokens, 0);
}

/** The friends that a caster may cast from the place of, each with its rule, the best first. */
export function relaysOf(battle: Battle, caster: DeployedUnit): { unit: DeployedUnit; rule: Effect }[] {
  return battle.state.units
    .filter(isDeployed)
    .filter((unit) => unit.teamId === caster.teamId && unit !== caster && !unit.shaken)
    .flatMap((unit) => {
      const rule = traitsOf(battle, unit).best('spell', 'relay');
      return rule && distanceBetween(unit.position, caster.position) <= rule.range ? [{ unit, rule }] : [];
    })
    .sort((a, b) => b.rule.value - a.rule.value);
}

function ofLivingModels({ state, content }: Battle, unit: Unit, kind: Kind): Effect[] {
  const fighter = fighterOf(state, content, unit);
  if (!fighter.sheet.kinds.some(({ traits }) => traits.best('spell', kind))) return [];
  return livingKinds(fighter).flatMap(({ traits }) => traits.all('spell', 'cast', kind));
}
