import { isCover, isWall } from './grid';
import type { Cell, Grid } from './grid';

type CellTest = (x: number, y: number) => boolean;

const NOWHERE: CellTest = () => false;

/**
 * Whether the line between two cells' centres is clear. It is blocked by any cell between them that it passes
 * through, and by two such cells that meet at a corner on it. Neither depends on which end it is walked from.
 */
export function hasLineOfSight(grid: Grid, from: Cell, to: Cell, isObscured: CellTest = NOWHERE): boolean {
  const width = Math.abs(to.x - from.x);
  const height = Math.abs(to.y - from.y);
  const stepX = Math.sign(to.x - from.x);
  const stepY = Math.sign(to.y - from.y);
  let { x, y } = from;
  // Positive when the line next leaves a cell by its side, negative by its top or bottom, and zero at a corner.
  let side = width - height;
  while (x !== to.x || y !== to.y) {
    const exit = side;
    if (exit === 0 && isCornerShut(grid, isObscured, x, y, x + stepX, y + stepY)) return false;
    if (exit >= 0) {
      x += stepX;
      side -= 2 * height;
    }
    if (exit <= 0) {
      y += stepY;
      side += 2 * width;
    }
    if ((x !== to.x || y !== to.y) && (isWall(grid, x, y) || isObscured(x, y))) return false;
  }
  return true;
}

/** Whether cover lies on the line from one cell to another, or under its far end. */
export function hasCover(grid: Grid, from: Cell, to: Cell): boolean {
  const isBetween: CellTest = (x, y) => isCover(grid, x, y) && (x !== from.x || y !== from.y);
  return (
    isBetween(to.x, to.y) || (!hasLineOfSight(grid, from, to, isBetween) && hasLineOfSight(grid, from, to))
  );
}

function isCornerShut(
  grid: Grid,
  isObscured: CellTest,
  x: number,
  y: number,
  nextX: number,
  nextY: number,
): boolean {
  // Neighbours in a fog see each other, diagonal ones too.
  const fogCounts = !isObscured(x, y) && !isObscured(nextX, nextY);
  return (
    (isWall(grid, nextX, y) || (fogCounts && isObscured(nextX, y))) &&
    (isWall(grid, x, nextY) || (fogCounts && isObscured(x, nextY)))
  );
}
