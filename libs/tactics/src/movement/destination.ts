import { Refusal } from '@skald/engine/rules';
import type { TacticsRefusal } from '../battle/refusals';
import { occupantOf } from '../battle/roster';
import type { Combatant } from '../battle/state';
import type { TacticsContent } from '../content/content';
import { formatCell, isOnGrid, isWall } from '../grid/grid';
import type { Cell, Grid } from '../grid/grid';
import { statusThat } from '../statuses/modifiers';
import type { Ground } from './ground';

export function refuseOffGrid(grid: Pick<Grid, 'width' | 'height'>, cell: Cell): TacticsRefusal | undefined {
  if (isOnGrid(grid, cell.x, cell.y)) return undefined;
  return new Refusal('out-of-bounds', `${formatCell(cell)} is off the ${grid.width} × ${grid.height} grid`);
}

/** Refuses a cell that is off the grid or a wall. */
export function refuseSolid(grid: Grid, cell: Cell): TacticsRefusal | undefined {
  if (isWall(grid, cell.x, cell.y)) return new Refusal('cell-blocked', `${formatCell(cell)} is a wall`);
  return refuseOffGrid(grid, cell);
}

export function refuseImmobile(content: TacticsContent, walker: Combatant): TacticsRefusal | undefined {
  const statusId = statusThat(content, walker, 'preventsMovement');
  return statusId === undefined
    ? undefined
    : new Refusal('cannot-move', `${walker.id} cannot move while ${statusId}`);
}

/** Refuses a cell that the walker could not end up on by any way. */
export function refuseDestination(ground: Ground, cell: Cell): TacticsRefusal | undefined {
  const { state, walker } = ground;
  const occupant = occupantOf(state, cell);
  if (occupant === walker) {
    return new Refusal('already-there', `${walker.id} is at ${formatCell(cell)} already`);
  }
  if (occupant) return new Refusal('cell-occupied', `${occupant.id} stands at ${formatCell(cell)}`);
  const solid = refuseSolid(state.grid, cell);
  if (solid || !ground.isBarred(walker.position.x, walker.position.y, cell.x, cell.y)) return solid;
  return new Refusal('cell-blocked', `a zone bars ${walker.id} from ${formatCell(cell)}`);
}
