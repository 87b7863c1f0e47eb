import type { Unit } from '../battle/state';
import type { Battle } from '../types';
import { fighterOf } from '../units/fighter';

/** Named in one event, this many effects come to less than half a megabyte. */
const MOST_EFFECTS = 1000;

/**
 * Whether a move, a melee's result or a morale test of this unit could be too large to store. Each names the effects
 * that acted, rules can grant rules without end, and a set-up's check counts them only where there is a weapon.
 */
export function hasTooManyRules({ state, content }: Battle, unit: Unit): boolean {
  const { kinds } = fighterOf(state, content, unit).sheet;
  return kinds.reduce((effects, { traits }) => effects + traits.in('any').length, 0) > MOST_EFFECTS;
}
