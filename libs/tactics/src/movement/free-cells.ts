import { occupantOf } from '../battle/roster';
import type { TacticsState } from '../battle/state';
import { cellsWithin, distance, isWall, nearestCell, nearestCellThat } from '../grid/grid';
import type { Cell } from '../grid/grid';
import { hasLineOfSight } from '../grid/sight';

function isFree(state: TacticsState, cell: Cell): boolean {
  return !isWall(state.grid, cell.x, cell.y) && !occupantOf(state, cell);
}

/** The free cells within `reach` of a cell, and in sight of it. */
export function freeCellsAround(state: TacticsState, center: Cell, reach = 1): Cell[] {
  const { grid } = state;
  const near = {
    ...state,
    combatants: state.combatants.filter(({ position }) => distance(position, center) <= reach),
  };
  return cellsWithin(grid, center, reach).filter(
    (cell) => isFree(near, cell) && hasLineOfSight(grid, cell, center),
  );
}

/** The cell itself if it is free, and else the nearest that is: on this side of any wall, if one is close. */
export function freeCellNear(state: TacticsState, center: Cell): Cell | undefined {
  return (
    nearestCell(freeCellsAround(state, center, 2), center) ??
    nearestCellThat(state.grid, center, (cell) => isFree(state, cell))
  );
}
