import { Refusal } from '@skald/engine/rules';
import type { CommandOf } from '../battle/commands';
import { nearestOn } from '../battle/offers';
import { atStandpoint, teamById } from '../battle/state';
import type { DeployedUnit, Unit } from '../battle/state';
import { WARGAME_LIMITS } from '../limits';
import { refuse } from '../refusals';
import type { Modifier } from '../rules/rule-notes';
import { hitsOfSpell, testOf } from '../spells/cast';
import { nextCasting } from '../spells/casters';
import type { Stake } from '../spells/casters';
import { costOf, judgeCasting } from '../spells/judge-cast';
import type { Casting } from '../spells/judge-cast';
import { giftOf, sideOf } from '../spells/spell';
import type { Spell } from '../spells/spell';
import { spellsOf } from '../spells/spellbook';
import type { Battle } from '../types';
import { lossesToHits } from './losses';
import type { UnitLosses } from './losses';

/** The sets of targets of one spell can run to thousands. */
const MOST_CASTS = 100;

/** A spell that a caster knows, whether or not it can try it now. */
export interface SpellSummary {
  readonly spell: Spell;
  /** In tokens. */
  readonly cost: number;
  /** What the rule that it gives does. */
  readonly giftText: string | undefined;
  /** One for each set of targets that it can affect, the smallest first. */
  readonly casts: readonly CommandOf<'cast'>[];
  readonly mostBoost: number;
  /** Why there are no casts. */
  readonly refusal: Refusal | undefined;
}

export interface SpellPreview {
  readonly needed: number;
  readonly modifiers: readonly Modifier[];
  readonly chance: number;
  /** The tokens that each unit spends, on either side. */
  readonly spent: readonly { readonly unitId: string; readonly tokens: number }[];
  /** A friend that it is measured from. */
  readonly relayId: string | undefined;
  /** To a spell of hits, counting the chance that it fails. */
  readonly losses: readonly UnitLosses[];
}

export function spellSummaries(battle: Battle, unit: Unit): SpellSummary[] {
  const { state, content } = battle;
  const caster = atStandpoint(state, unit);
  const casterRule = nextCasting(battle, unit) ?? nextCasting(battle, { ...unit, spellsCast: 0 });
  if (!caster || !casterRule) return [];
  return spellsOf(teamById(state, unit.teamId), content).map((spell) => {
    const gift = giftOf(spell);
    const { casts, refusal } = castsOf(battle, caster, spell);
    return {
      spell,
      cost: costOf(casterRule, spell),
      giftText: gift && content.rulebook.find(gift)?.rule.description,
      casts,
      mostBoost: casts[0] ? mostBoostOf(battle, casts[0]) : 0,
      refusal,
    };
  });
}

export function previewSpell(battle: Battle, casting: Casting): SpellPreview {
  const { caster, cost, boosts, resists, source, targets } = casting;
  const { needed, modifiers } = testOf(casting);
  const chance = (7 - needed) / 6;
  const stakes: Stake[] = [{ unit: caster, tokens: cost }, ...boosts, ...resists];
  const spent = new Map<string, number>();
  for (const { unit, tokens } of stakes) {
    if (tokens > 0) spent.set(unit.id, tokens + (spent.get(unit.id) ?? 0));
  }
  return {
    needed,
    modifiers,
    chance,
    spent: [...spent].map(([unitId, tokens]) => ({ unitId, tokens })),
    relayId: source.rule && source.unit.id,
    losses: targets.flatMap((target) => {
      const hits = hitsOfSpell(battle, casting, target);
      return (hits && lossesToHits(battle, target, hits, chance)) ?? [];
    }),
  };
}

function castsOf(
  battle: Battle,
  caster: DeployedUnit,
  spell: Spell,
): Pick<SpellSummary, 'casts' | 'refusal'> {
  const singles = nearestOn(battle, caster, sideOf(spell)).map(({ id }): CommandOf<'cast'> => ({
    type: 'cast',
    unitId: caster.id,
    spellId: spell.id,
    targetId: id,
  }));
  const casts = singles.filter((command) => isLegal(battle, command));
  if (casts.length === 0) {
    const nearest = singles[0] && judgeCasting(battle, singles[0]);
    const refusal =
      nearest instanceof Refusal ? nearest : refuse('invalid-target', 'no enemy is on the table');
    return { casts, refusal };
  }
  const ids = casts.map(({ targetId }) => targetId);
  // The list grows as it is read. A set takes on only targets after its last, so that none comes twice.
  for (const command of casts) {
    const { targetId, moreTargetIds = [] } = command;
    if (moreTargetIds.length + 1 >= (spell.targets ?? 1) || casts.length >= MOST_CASTS) break;
    const larger = ids
      .slice(ids.indexOf(moreTargetIds.at(-1) ?? targetId) + 1)
      .map((id) => ({ ...command, moreTargetIds: [...moreTargetIds, id] }));
    casts.push(...larger.filter((each) => isLegal(battle, each)));
  }
  return { casts, refusal: undefined };
}

function mostBoostOf(battle: Battle, command: CommandOf<'cast'>): number {
  let boost = 0;
  while (boost < WARGAME_LIMITS.tokensOnRoll && isLegal(battle, { ...command, boost: boost + 1 })) boost += 1;
  return boost;
}

function isLegal(battle: Battle, command: CommandOf<'cast'>): boolean {
  return !(judgeCasting(battle, command) instanceof Refusal);
}
