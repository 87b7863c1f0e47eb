import { canSee, isHiddenFrom } from '../abilities/line-of-sight';
import type { Board } from '../battle/board';
import { areAllies, isStanding } from '../battle/roster';
import type { Combatant } from '../battle/state';
import { weaponOf } from '../damage/weapon';
import { distance } from '../grid/grid';
import type { Cell } from '../grid/grid';
import { featuresOf } from '../passives/features';
import type { Trigger } from './definition';
import { isAvailable } from './raising';
import type { Happening, Listed } from './raising';

type ReachMoment = 'enemy-leaves-reach' | 'enemy-enters-reach';

/** A reach trigger of one of a mover's enemies. */
export interface Watch extends Listed {
  readonly bearer: Combatant;
}

export function watchesOn(board: Board, mover: Combatant): Watch[] {
  const { state, content } = board;
  const watches: Watch[] = [];
  if (!content.moments.has('enemy-leaves-reach') && !content.moments.has('enemy-enters-reach')) {
    return watches;
  }
  for (const bearer of state.combatants) {
    if (areAllies(bearer, mover) || !isStanding(bearer)) continue;
    for (const feature of featuresOf(content, bearer)) {
      for (const [index, trigger] of feature.triggers?.entries() ?? []) {
        const watch = { bearer, feature, trigger, index };
        if (
          trigger.when.endsWith('-reach') &&
          isAvailable(board, bearer, watch) &&
          !isHiddenFrom(content, mover, bearer)
        ) {
          watches.push(watch);
        }
      }
    }
  }
  return watches;
}

/** Whether a step sets a watch off. */
export function isSetOff(
  board: Board,
  { bearer, trigger }: Watch,
  [from, to]: readonly [Cell, Cell],
): boolean {
  const range = trigger.range ?? weaponOf(board.content, bearer).range;
  const reaches = (cell: Cell): boolean =>
    distance(bearer.position, cell) <= range && canSee(board, bearer, bearer.position, cell);
  return trigger.when === 'enemy-leaves-reach'
    ? reaches(from) && !reaches(to)
    : reaches(to) && !reaches(from);
}

/** What a step brings about at one of the two moments. */
export function happeningsOf(
  board: Board,
  watches: readonly Watch[],
  when: ReachMoment,
  mover: Combatant,
  step: readonly [Cell, Cell],
): Happening[] {
  return watches
    .filter((watch) => watch.trigger.when === when && isSetOff(board, watch, step))
    .map(({ bearer, trigger }) => ({
      when,
      bearer,
      target: mover,
      only: (other: Trigger) => other === trigger,
    }));
}
