import { z } from 'zod';
import { rejectField } from '../content/fields';
import { TACTICS_LIMITS } from '../limits';
import { cellsWithin } from './grid';
import type { Cell, Grid } from './grid';

export const shapeSchema = z.enum(['Circle', 'Square', 'Ring', 'Line', 'Cone']);
export type Shape = z.infer<typeof shapeSchema>;

export const radiusSchema = z
  .int()
  .min(0)
  .max(TACTICS_LIMITS.lineLength)
  .describe(`At most ${TACTICS_LIMITS.radius}, except for a Line`);

export function checkRadius(
  { shape, radius }: { shape: Shape; radius: number },
  context: z.RefinementCtx,
): void {
  if (shape !== 'Line' && radius > TACTICS_LIMITS.radius) {
    rejectField(context, 'radius', `must be at most ${TACTICS_LIMITS.radius} for a ${shape}, not ${radius}`);
  } else if (radius === 0 && (shape === 'Ring' || shape === 'Cone')) {
    rejectField(context, 'radius', `must be at least 1 for a ${shape}`);
  }
}

export const directionSchema = z.enum(['n', 'ne', 'e', 'se', 's', 'sw', 'w', 'nw']).meta({ id: 'Direction' });
export type Direction = z.infer<typeof directionSchema>;

export const STEPS: Readonly<Record<Direction, Cell>> = {
  n: { x: 0, y: -1 },
  ne: { x: 1, y: -1 },
  e: { x: 1, y: 0 },
  se: { x: 1, y: 1 },
  s: { x: 0, y: 1 },
  sw: { x: -1, y: 1 },
  w: { x: -1, y: 0 },
  nw: { x: -1, y: -1 },
};

/** A shape laid on the board. */
export interface Footprint {
  readonly shape: Shape;
  readonly radius: number;
  readonly center: Cell;
  readonly direction: Direction;
  /** Only some of it is known, and that is `cells`. */
  readonly isPartial?: true | undefined;
  readonly cells?: readonly Cell[];
}

export function covers(footprint: Footprint, x: number, y: number): boolean {
  const { shape, radius, center, direction, isPartial } = footprint;
  if (isPartial) return footprint.cells?.some((cell) => cell.x === x && cell.y === y) ?? false;
  const dx = x - center.x;
  const dy = y - center.y;
  const away = Math.max(Math.abs(dx), Math.abs(dy));
  if (away > radius) return false;
  const squared = dx * dx + dy * dy;
  switch (shape) {
    case 'Square':
      return true;
    case 'Circle':
      return squared <= radius * radius;
    case 'Ring':
      return squared <= radius * radius && squared > (radius - 1) * (radius - 1);
    case 'Line':
      return dx === STEPS[direction].x * away && dy === STEPS[direction].y * away;
    case 'Cone': {
      // Within 45° of a direction is as far along it as across it, or further.
      const step = STEPS[direction];
      return away > 0 && dx * step.x + dy * step.y >= Math.abs(dx * step.y - dy * step.x);
    }
  }
}

export function cellsOf(grid: Grid, footprint: Footprint): Cell[] {
  return cellsWithin(grid, footprint.center, footprint.radius).filter(({ x, y }) => covers(footprint, x, y));
}

/** The direction nearest to the way from one cell to another, or east when they are the same. */
export function directionTo(from: Cell, to: Cell): Direction {
  const dx = to.x - from.x;
  const dy = to.y - from.y;
  // |dy| < tan 22.5° × |dx|, in whole numbers, since tan 22.5° is √2 − 1.
  const sum = Math.abs(dx) + Math.abs(dy);
  if (sum === 0 || sum * sum < 2 * dx * dx) return dx < 0 ? 'w' : 'e';
  if (sum * sum < 2 * dy * dy) return dy < 0 ? 'n' : 's';
  if (dy < 0) return dx < 0 ? 'nw' : 'ne';
  return dx < 0 ? 'sw' : 'se';
}
