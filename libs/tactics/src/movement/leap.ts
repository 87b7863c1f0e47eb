import { Refusal } from '@skald/engine/rules';
import type { Board } from '../battle/board';
import type { Fight } from '../battle/fight';
import type { TacticsRefusal } from '../battle/refusals';
import { occupantOf } from '../battle/roster';
import type { Combatant } from '../battle/state';
import { distance, nearestCell } from '../grid/grid';
import type { Cell } from '../grid/grid';
import { hasLineOfSight } from '../grid/sight';
import { refreshAuras } from '../passives/auras';
import { arrive } from '../zones/ticks';
import { collide } from './collide';
import { refuseDestination, refuseImmobile } from './destination';
import { freeCellsAround } from './free-cells';
import { Ground } from './ground';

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

  const open = freeCellsAround(board.state, target.position).filter(
    (beside) => !refuseDestination(ground, beside) && hasLineOfSight(board.state.grid, user.position, beside),
  );
  return (
    nearestCell(open, user.position) ?? new Refusal('no-room', `there is no free cell beside ${target.id}`)
  );
}

export function leap(fight: Fight, user: Combatant, to: Cell): void {
  const isBlocked =
    fight.sightings !== undefined && refuseDestination(new Ground(fight, user), to) !== undefined;
  const landing = isBlocked ? cellShortOf(fight, user, to) : to;
  if (landing) {
    fight.emit({
      type: 'CombatantMoved',
      data: { actorId: user.id, path: [landing], cost: 0, manner: 'leap' },
    });
  }
  if (isBlocked) collide(fight, user, occupantOf(fight.state, to, user), 0);
  refreshAuras(fight);
  arrive(fight, user);
}

/** Beside a cell that has turned out to be taken or barred, on the leaper's side of it. */
function cellShortOf(board: Board, user: Combatant, to: Cell): Cell | undefined {
  const ground = new Ground(board, user);
  const short = freeCellsAround(board.state, to).filter(
    (cell) => distance(user.position, cell) < distance(user.position, to) && !refuseDestination(ground, cell),
  );
  return nearestCell(short, user.position);
}
