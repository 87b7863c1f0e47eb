import { plural, Refusal, suggestName } from '@skald/engine/rules';
import { inflictHits } from '../attacks/resolve-attack';
import type { CommandOf } from '../battle/commands';
import { beginActivation, readyUnit, targetUnit } from '../battle/orders';
import { teamById } from '../battle/state';
import type { DeployedUnit, Unit, WargameState } from '../battle/state';
import { continueActivation } from '../battle/turns';
import { WARGAME_LIMITS } from '../limits';
import { testAfterWounds } from '../morale/morale';
import type { Obstacle } from '../movement/route';
import { refuse } from '../refusals';
import { noteOf } from '../rules/rule-notes';
import type { Effect } from '../rules/traits';
import { distanceBetween } from '../table/geometry';
import { hasLineOfSight } from '../table/sight';
import { showInches } from '../table/table';
import type { Battle, Play } from '../types';
import { fighterOf, livingKinds } from '../units/fighter';
import type { Spell } from './spell';
import { spellAsWeapon, spellsOf } from './spellbook';

/** For one unit in one round, whatever its ratings, so that an activation played by the bot is one append. */
const MOST_SPELLS = WARGAME_LIMITS.spellsPerRound;

export function cast(play: Play, { unitId, spellId, targetId }: CommandOf<'cast'>): Refusal | undefined {
  const { state, content } = play;
  const caster = readyUnit(state, unitId);
  if (caster instanceof Refusal) return caster;
  const power = nextCasting(play, caster);
  if (!power) {
    const cause =
      caster.spellsCast > 0
        ? `has tried its ${plural(caster.spellsCast, 'spell')} this round`
        : 'casts no spells';
    return refuse('cannot-cast', `${unitId} ${cause}`);
  }
  const spells = spellsOf(teamById(state, caster.teamId), content);
  const spell = spells.find(({ id }) => id === spellId.toLowerCase());
  if (!spell) {
    return refuse(
      'unknown-spell',
      `the army has no spell "${spellId}"${suggestName(
        spellId,
        spells.map(({ id }) => id),
      )}`,
    );
  }
  const target = targetUnit(state, caster, targetId, spell.grants === undefined ? 'enemy' : 'friend');
  if (target instanceof Refusal) return target;
  const obstacle = spellObstacle(state, caster, spell, target);
  if (obstacle) return obstacle();

  beginActivation(play, caster);
  const roll = play.dice.roll(6);
  const success = roll >= power.needs;
  play.emit({
    type: 'SpellCast',
    data: {
      unitId,
      targetId,
      spellId: spell.id,
      name: spell.name,
      roll,
      needed: power.needs,
      success,
      rules: [noteOf(power)],
    },
  });
  if (success) takeEffect(play, caster, spell, target);
  continueActivation(play, caster);
  return undefined;
}

/** The rule by which the unit would try its next spell, the surest first. Casters with the same rule do not add up. */
export function nextCasting({ state, content }: Battle, unit: Unit): Effect | undefined {
  const fighter = fighterOf(state, content, unit);
  if (!fighter.sheet.kinds.some(({ traits }) => traits.best('spell', 'cast-spells'))) return undefined;
  const powers = livingKinds(fighter).flatMap(({ traits }) => traits.all('spell', 'cast', 'cast-spells'));
  const bestByRule = new Map(
    powers.sort((a, b) => a.value - b.value || b.needs - a.needs).map((power) => [power.rule, power]),
  );
  let used = unit.spellsCast;
  if (used >= MOST_SPELLS) return undefined;
  return [...bestByRule.values()].sort((a, b) => a.needs - b.needs).find(({ value }) => (used -= value) < 0);
}

export function spellObstacle(
  { table }: WargameState,
  caster: DeployedUnit,
  spell: Spell,
  target: DeployedUnit,
): Obstacle | undefined {
  const distance = distanceBetween(caster.position, target.position);
  if (distance > spell.range) {
    return () =>
      refuse(
        'out-of-range',
        `${spell.name} reaches ${spell.range}", and ${target.id} is ${showInches(distance)} away`,
      );
  }
  if (!hasLineOfSight(table, caster.position, target.position)) {
    return () => refuse('no-line-of-sight', `terrain hides ${target.id} from ${caster.id}`);
  }
  const { grants } = spell;
  if (grants === undefined || !target.grantedRules.includes(grants)) return undefined;
  return () => refuse('invalid-target', `${target.id} has been granted ${grants} this round already`);
}

function takeEffect(play: Play, caster: DeployedUnit, spell: Spell, target: DeployedUnit): void {
  if (spell.grants !== undefined) {
    play.emit({ type: 'RuleGranted', data: { unitId: target.id, rule: spell.grants } });
  }
  if (spell.hits === undefined) return;
  const { taken } = inflictHits(
    play,
    { attacker: caster, target },
    {
      source: spellAsWeapon(spell, play.content.rulebook),
      hits: spell.hits,
      phase: 'spell',
      distance: distanceBetween(caster.position, target.position),
    },
  );
  testAfterWounds(play, target, taken);
}
