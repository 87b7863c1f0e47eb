import { formatCell, isWall, nearestCellThat, TERRAIN_SYMBOLS } from '../grid/grid';
import type { Cell, Grid } from '../grid/grid';
import { refuseOffGrid, refuseSolid } from '../movement/destination';
import { accepted, refuse } from './refused';
import type { GridRequest } from './request';

export function layGrid({ width, height, terrain = [] }: GridRequest): Grid {
  const symbols = new Map<number, string>();
  for (const cell of terrain) {
    accepted(refuseOffGrid({ width, height }, cell));
    const index = cell.y * width + cell.x;
    const symbol = TERRAIN_SYMBOLS[cell.kind];
    if ((symbols.get(index) ?? symbol) !== symbol) {
      refuse('invalid-setup', `${formatCell(cell)} is given two kinds of terrain`);
    }
    symbols.set(index, symbol);
  }
  const row = (y: number): string =>
    Array.from({ length: width }, (_, x) => symbols.get(y * width + x) ?? TERRAIN_SYMBOLS.open).join('');
  return { width, height, rows: Array.from({ length: height }, (_, y) => row(y)) };
}

/** Where teams gather, in halves of the grid: west, east, north, south, then the corners. */
const CAMPS = [
  [0, 1],
  [2, 1],
  [1, 0],
  [1, 2],
  [0, 0],
  [2, 2],
  [2, 0],
  [0, 2],
] as const;

export function campOf({ width, height }: Grid, teamIndex: number): Cell {
  const [across, down] = CAMPS[teamIndex % CAMPS.length] ?? CAMPS[0];
  return { x: Math.floor(((width - 1) * across) / 2), y: Math.floor(((height - 1) * down) / 2) };
}

/** The cells that members have taken so far. */
export class Seating {
  private readonly taken = new Set<number>();

  constructor(private readonly grid: Grid) {}

  take(cell: Cell): Cell {
    accepted(refuseSolid(this.grid, cell));
    if (!this.isFree(cell)) refuse('cell-occupied', `two members are placed at ${formatCell(cell)}`);
    this.taken.add(cell.y * this.grid.width + cell.x);
    return cell;
  }

  takeNear(camp: Cell): Cell {
    const { grid } = this;
    const cell = nearestCellThat(grid, camp, (near) => this.isFree(near));
    if (cell) return this.take(cell);
    return refuse(
      'no-room',
      `the ${grid.width} × ${grid.height} grid has too few open cells for its members`,
    );
  }

  private isFree({ x, y }: Cell): boolean {
    return !isWall(this.grid, x, y) && !this.taken.has(y * this.grid.width + x);
  }
}
