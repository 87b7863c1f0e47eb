import type { Board } from '../battle/board';
import { areAllies, isStanding, sideOf, sideOfTeam } from '../battle/roster';
import { overlooks } from '../fog/sight';
import { distance } from '../grid/grid';
import type { Cell } from '../grid/grid';
import type { Ground } from '../movement/ground';
import { findRoute } from '../movement/pathfinding';
import type { Route } from '../movement/pathfinding';

/** It first looks at one cell in so many each way, or it would spend a turn on the nook behind every pillar. */
const STRIDE = 3;
/** Once it has looked everywhere, it trusts only what it saw in so many rounds. */
const RECENT_ROUNDS = 3;

/**
 * In fog of war, with no enemy in sight: the way to where one was last seen, or else to the nearest ground that its side
 * has not looked at. It makes one such move in a turn, since only where turns end is remembered.
 */
export function searchRoute(board: Board, ground: Ground): Route | undefined {
  const { state } = board;
  const { walker } = ground;
  if (!state.fog || state.movementSpent > 0) return undefined;
  const lookouts = [
    ...state.fog.lookouts.filter(({ teamId }) => sideOfTeam(state, teamId) === sideOf(walker)),
    ...state.combatants
      .filter((other) => isStanding(other) && areAllies(other, walker))
      .map(({ position }) => ({ position, turn: state.turn + 1 })),
  ];
  const routeTo = (isGoal: (cell: Cell) => boolean): Route | undefined =>
    findRoute(ground, { maxCost: Infinity, harm: 'detour' }, (x, y, isFree) => isFree && isGoal({ x, y }));

  const leads = state.fog.unseen
    .flatMap(({ lastSeen }) => (lastSeen?.condition === 'standing' ? lastSeen : []))
    .filter(
      (seen) =>
        !lookouts.some(({ position, turn }) => turn > seen.turn && distance(position, seen.position) <= 1),
    );
  const toUnwatched = (stride: number, since: number): Route | undefined =>
    routeTo(
      (cell) =>
        cell.x % stride === 0 &&
        cell.y % stride === 0 &&
        !lookouts.some(({ position, turn }) => turn > since && overlooks(board, walker, cell, position)),
    );
  return (
    (leads.length > 0
      ? routeTo((cell) => leads.some(({ position }) => distance(position, cell) <= 1))
      : undefined) ??
    toUnwatched(STRIDE, 0) ??
    toUnwatched(1, 0) ??
    toUnwatched(1, state.turn - RECENT_ROUNDS * state.turnOrder.length)
  );
}
