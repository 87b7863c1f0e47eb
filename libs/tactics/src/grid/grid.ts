import { z } from 'zod';
import { TACTICS_LIMITS } from '../limits';

const coordinateSchema = z.int().min(-1_000_000).max(1_000_000);

export const cellSchema = z
  .strictObject({ x: coordinateSchema, y: coordinateSchema })
  .meta({ id: 'Cell', description: 'From 0, 0 in the north-west; y grows southward' });
export type Cell = z.infer<typeof cellSchema>;

export const gridSideSchema = z.int().min(1).max(TACTICS_LIMITS.gridSide);

export const gridSchema = z
  .object({
    width: gridSideSchema,
    height: gridSideSchema,
    rows: z
      .array(z.string().refine((row) => /^[.#~+]+$/.test(row), 'must be made of . # ~ and +'))
      .describe('North to south, a character for each cell: `.` open, `#` wall, `~` difficult, `+` cover'),
  })
  .meta({ id: 'TacticsGrid' });
export type Grid = z.infer<typeof gridSchema>;

export const TERRAIN_SYMBOLS = { open: '.', wall: '#', difficult: '~', cover: '+' } as const;

const WALL = TERRAIN_SYMBOLS.wall.charCodeAt(0);
const DIFFICULT = TERRAIN_SYMBOLS.difficult.charCodeAt(0);
const COVER = TERRAIN_SYMBOLS.cover.charCodeAt(0);

export function isOnGrid({ width, height }: Pick<Grid, 'width' | 'height'>, x: number, y: number): boolean {
  return x >= 0 && y >= 0 && x < width && y < height;
}

export function isWall(grid: Grid, x: number, y: number): boolean {
  return grid.rows[y]?.charCodeAt(x) === WALL;
}

export function isDifficult(grid: Grid, x: number, y: number): boolean {
  return grid.rows[y]?.charCodeAt(x) === DIFFICULT;
}

export function isCover(grid: Grid, x: number, y: number): boolean {
  return grid.rows[y]?.charCodeAt(x) === COVER;
}

export function distance(a: Cell, b: Cell): number {
  return Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y));
}

/** Squared, so that it stays whole. It breaks ties between cells at the same `distance`. */
export function straightDistance(a: Cell, b: Cell): number {
  return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

/** A spread would give it a hidden class that other cells lack, which costs up to a tenth of a simulated fight. */
export function copyOfCell({ x, y }: Cell): Cell {
  return { x, y };
}

export function isSameCell(a: Cell, b: Cell): boolean {
  return a.x === b.x && a.y === b.y;
}

export function formatCell({ x, y }: Cell): string {
  return `(${x}, ${y})`;
}

/** The cells of the grid within `reach` of `center`, row by row. */
export function cellsWithin(grid: Grid, center: Cell, reach: number): Cell[] {
  const cells: Cell[] = [];
  for (let y = Math.max(0, center.y - reach); y <= Math.min(grid.height - 1, center.y + reach); y++) {
    for (let x = Math.max(0, center.x - reach); x <= Math.min(grid.width - 1, center.x + reach); x++) {
      cells.push({ x, y });
    }
  }
  return cells;
}

/** The cell nearest to `to`; the first of them on a tie. */
export function nearestCell(cells: readonly Cell[], to: Cell): Cell | undefined {
  let nearest: Cell | undefined;
  for (const cell of cells) {
    if (!nearest || straightDistance(cell, to) < straightDistance(nearest, to)) nearest = cell;
  }
  return nearest;
}

/** Looks in ever wider squares around `center`, over the whole grid if it must. */
export function nearestCellThat(grid: Grid, center: Cell, willDo: (cell: Cell) => boolean): Cell | undefined {
  for (let reach = 1; reach < 2 * Math.max(grid.width, grid.height); reach *= 2) {
    const cell = nearestCell(cellsWithin(grid, center, reach).filter(willDo), center);
    if (cell) return cell;
  }
  return undefined;
}
