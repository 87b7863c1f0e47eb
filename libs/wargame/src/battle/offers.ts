import { mostOf, needsOf, powerObstacle } from '../powers/judge-use';
import { powersOf } from '../powers/powers';
import type { Effect } from '../rules/traits';
import { obstacleAt } from '../movement/route';
import { nextCasting } from '../spells/casters';
import { paymentObstacle, sourceOf, sourcesOf } from '../spells/judge-cast';
import type { Source } from '../spells/judge-cast';
import { sideOf } from '../spells/spell';
import type { Spell } from '../spells/spell';
import { spellsOf } from '../spells/spellbook';
import { distanceBetween, nearestFirst, SNAP_MARGIN, towards } from '../table/geometry';
import type { Point } from '../table/table';
import type { Battle } from '../types';
import { isDeployed, teamById } from './state';
import type { DeployedUnit } from './state';

// The spells and powers that a unit can use now, for the list of actions and for the bot.

export const MOST_TARGETS = 12;

export interface SpellOffer {
  readonly spell: Spell;
  readonly casterRule: Effect;
  /** The nearest that it can affect, each with the unit that it would be cast from. */
  readonly targets: readonly { readonly target: DeployedUnit; readonly source: Source }[];
}

export function spellOffers(battle: Battle, unit: DeployedUnit): SpellOffer[] {
  const { state, content } = battle;
  const casterRule = nextCasting(battle, unit);
  if (!casterRule) return [];
  const sources = sourcesOf(battle, unit);
  return spellsOf(teamById(state, unit.teamId), content)
    .filter((spell) => !paymentObstacle(battle, unit, casterRule, spell))
    .map((spell) => ({
      spell,
      casterRule,
      targets: nearestOn(battle, unit, sideOf(spell)).flatMap((target) => {
        const source = sourceOf(battle, sources, spell, [target]);
        return typeof source === 'function' ? [] : [{ target, source }];
      }),
    }));
}

/** Each power with the nearest units that it can affect. One that needs no target has the unit itself. */
export function powerOffers(
  battle: Battle,
  unit: DeployedUnit,
): { power: Effect; targets: DeployedUnit[] }[] {
  return powersOf(battle, unit).map((power) => {
    const side = needsOf(power).target;
    const targets = side
      ? nearestOn(battle, unit, side).filter((target) => !powerObstacle(battle, unit, power, target))
      : [unit];
    return { power, targets };
  });
}

/** A free point as far towards `goal` as a power can move a unit, if there is one. */
export function pointTowards(
  { state }: Battle,
  unit: DeployedUnit,
  power: Effect,
  goal: Point,
): Point | undefined {
  const from = unit.position;
  const most = Math.min(mostOf(power) - SNAP_MARGIN, distanceBetween(from, goal));
  return [most, most - 1.2, most / 2]
    .filter((length) => length >= 0.2)
    .map((length) => towards(from, goal, length))
    .find((point) => !obstacleAt(state, unit, point));
}

export function nearestOn(
  { state }: Battle,
  { teamId, position }: DeployedUnit,
  side: 'friend' | 'enemy',
): DeployedUnit[] {
  const units = state.units
    .filter(isDeployed)
    .filter((unit) => (unit.teamId === teamId) === (side === 'friend'));
  return nearestFirst(position, units).slice(0, MOST_TARGETS);
}
