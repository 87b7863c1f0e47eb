import type { Cell, Point } from '@skald/client';

export function centreOf({ x, y }: Cell): Point {
  return { x: x + 0.5, y: y + 0.5 };
}

export function cellLabel({ x, y }: Cell): string {
  return `(${x}, ${y})`;
}

export function squaresOf(cells: readonly Cell[], inset = 0): string {
  const side = 1 - 2 * inset;
  return cells.map(({ x, y }) => `M${x + inset} ${y + inset}h${side}v${side}h${-side}z`).join('');
}

/** The edges between the cells and their outside. */
export function outlineOf(cells: readonly Cell[]): string {
  const inside = new Set(cells.map(({ x, y }) => `${x},${y}`));
  const edge = (x: number, y: number, line: string): string => (inside.has(`${x},${y}`) ? '' : line);
  return cells
    .flatMap(({ x, y }) => [
      edge(x, y - 1, `M${x} ${y}h1`),
      edge(x, y + 1, `M${x} ${y + 1}h1`),
      edge(x - 1, y, `M${x} ${y}v1`),
      edge(x + 1, y, `M${x + 1} ${y}v1`),
    ])
    .join('');
}

export function isSameCell(one: Cell | undefined, other: Cell): boolean {
  return one?.x === other.x && one.y === other.y;
}
