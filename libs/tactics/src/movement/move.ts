import { Refusal } from '@skald/engine/rules';
import type { Board } from '../battle/board';
import type { CommandOf } from '../battle/commands';
import type { Fight } from '../battle/fight';
import { isRefusal } from '../battle/refusals';
import type { TacticsRefusal } from '../battle/refusals';
import { occupantOf } from '../battle/roster';
import type { Combatant } from '../battle/state';
import { distance, formatCell, isSameCell } from '../grid/grid';
import type { Cell } from '../grid/grid';
import { refuseDestination, refuseImmobile } from './destination';
import { Ground, IMPASSABLE, movementLeft } from './ground';
import { cheapestRoute } from './pathfinding';
import type { Route } from './pathfinding';
import { walk } from './walk';

export function move(
  fight: Fight,
  walker: Combatant,
  command: CommandOf<'move'>,
): TacticsRefusal | undefined {
  const route = planMove(fight.known, fight.asKnown(walker), command, movementLeft(fight, walker));
  if (isRefusal(route)) return route;
  walk(fight, walker, route);
  return undefined;
}

/** The way that a move takes across the board as its team knows it, with `left` movement to spend. */
export function planMove(
  board: Board,
  walker: Combatant,
  { to, path }: CommandOf<'move'>,
  left: number,
): Route | TacticsRefusal {
  const end = path?.at(-1) ?? to ?? walker.position;
  if (to && !isSameCell(to, end)) {
    return new Refusal('invalid-path', `the path ends at ${formatCell(end)}, not at ${formatCell(to)}`);
  }
  const ground = new Ground(board, walker);
  const refusal = refuseImmobile(board.content, walker) ?? refuseDestination(ground, end);
  if (refusal) return refusal;

  // The second search only words the refusal.
  const route = path
    ? givenRoute(ground, path)
    : (cheapestRoute(ground, end, left) ?? cheapestRoute(ground, end, Infinity));
  if (isRefusal(route)) return route;
  if (!route) {
    return new Refusal('no-path', `no way leads from ${formatCell(walker.position)} to ${formatCell(end)}`);
  }
  if (route.cost > left) {
    const detail = `the way to ${formatCell(end)} costs ${route.cost}, and ${walker.id} has ${left} movement left`;
    return new Refusal('not-enough-movement', detail);
  }
  return route;
}

function givenRoute(ground: Ground, cells: readonly Cell[]): Route | TacticsRefusal {
  let from = ground.walker.position;
  const path = cells.slice(cells[0] && isSameCell(cells[0], from) ? 1 : 0);
  let cost = 0;
  for (const cell of path) {
    const refuse = (cause: string): TacticsRefusal =>
      new Refusal('invalid-path', `the step from ${formatCell(from)} to ${formatCell(cell)} ${cause}`);
    if (distance(from, cell) !== 1) return refuse('is not to a neighbouring cell');
    const step = ground.stepCost(from.x, from.y, cell.x, cell.y);
    if (step === IMPASSABLE) return refuse('is blocked, cuts a corner or leaves the grid');
    const occupant = occupantOf(ground.state, cell);
    if (occupant && ground.isEnemy(occupant)) return refuse(`passes through the enemy ${occupant.id}`);
    cost += step;
    from = cell;
  }
  return { path, cost };
}
