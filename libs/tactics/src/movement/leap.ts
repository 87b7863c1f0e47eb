import { Refusal } from '@skald/engine/rules';
import type { Board, Fight } from '../battle/fight';
import type { TacticsRefusal } from '../battle/refusals';
import { occupantOf } from '../battle/roster';
import type { Combatant, TacticsState } from '../battle/state';
import { cellsWithin, distance, isWall, nearestCell } from '../grid/grid';
import type { Cell } from '../grid/grid';
import { hasLineOfSight } from '../grid/sight';
import { arrive } from '../zones/presence';
import { refuseDestination, refuseImmobile } from './destination';
import { Ground } from './ground';

export function freeCellsBeside(state: TacticsState, { position }: Combatant): Cell[] {
  const { grid } = state;
  return cellsWithin(grid, position, 1).filter(
    (cell) =>
      !isWall(grid, cell.x, cell.y) && !occupantOf(state, cell) && hasLineOfSight(grid, cell, position),
  );
}

/** Where a `move-user` effect lands: on the chosen cell, or beside the target. Undefined when it is there already. */
export function landingCell(
  board: Board,
  user: Combatant,
  target: Combatant | undefined,
  cell: Cell,
): Cell | TacticsRefusal | undefined {
  if (target && distance(user.position, target.position) <= 1) return undefined;
  const immobile = refuseImmobile(board.content, user);
  if (immobile) return immobile;
  const ground = new Ground(board, user);
  if (!target) return refuseDestination(ground, cell) ?? cell;

  const open = freeCellsBeside(board.state, target).filter(
    (beside) => !refuseDestination(ground, beside) && hasLineOfSight(board.state.grid, user.position, beside),
  );
  return (
    nearestCell(open, user.position) ?? new Refusal('no-room', `there is no free cell beside ${target.id}`)
  );
}

export function leap(fight: Fight, user: Combatant, to: Cell): void {
  fight.emit({ type: 'CombatantMoved', data: { actorId: user.id, path: [to], cost: 0, manner: 'leap' } });
  arrive(fight, user);
}
