import type { Point } from './table';

// Every test is made on whole tenths of an inch, so it is exact. Only lengths take a square root, which all
// JavaScript engines round alike.

export interface Rectangle extends Point {
  readonly width: number;
  readonly height: number;
}

/** More than snapping to the grid can add to a distance. */
export const SNAP_MARGIN = 0.08;

function tenths(inches: number): number {
  return Math.round(inches * 10);
}

/** The nearest point that a unit can stand on. */
export function snap({ x, y }: Point): Point {
  // Adding 0 turns −0 into 0, which is what it would be after a trip through JSON.
  return { x: tenths(x) / 10 + 0, y: tenths(y) / 10 + 0 };
}

export function distanceBetween(a: Point, b: Point): number {
  const dx = tenths(a.x) - tenths(b.x);
  const dy = tenths(a.y) - tenths(b.y);
  return Math.sqrt(dx * dx + dy * dy) / 10;
}

/** The point `distance` inches from `from` on the way to `to`; away from it when negative. */
export function towards(from: Point, to: Point, distance: number): Point {
  const share = distance / (distanceBetween(from, to) || 1);
  return snap({ x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share });
}

export function contains(area: Rectangle, point: Point): boolean {
  const x = tenths(point.x) - tenths(area.x);
  const y = tenths(point.y) - tenths(area.y);
  return x >= 0 && y >= 0 && x <= tenths(area.width) && y <= tenths(area.height);
}

/** Whether any point of the line from `a` to `b` is in the rectangle or on its edge. */
export function crosses(area: Rectangle, a: Point, b: Point): boolean {
  // With `a` as the origin.
  const dx = tenths(b.x) - tenths(a.x);
  const left = tenths(area.x) - tenths(a.x);
  const right = left + tenths(area.width);
  if (Math.max(0, dx) < left || Math.min(0, dx) > right) return false;
  const dy = tenths(b.y) - tenths(a.y);
  const top = tenths(area.y) - tenths(a.y);
  const bottom = top + tenths(area.height);
  if (Math.max(0, dy) < top || Math.min(0, dy) > bottom) return false;
  // It misses only if all four corners lie on one side of it.
  const highest = Math.max(dx * top, dx * bottom) - Math.min(dy * left, dy * right);
  const lowest = Math.min(dx * top, dx * bottom) - Math.max(dy * left, dy * right);
  return lowest <= 0 && highest >= 0;
}

/** Whether the line from `a` to `b` comes nearer to `point` than `distance`. */
export function passesNear(a: Point, b: Point, point: Point, distance: number): boolean {
  const dx = tenths(b.x) - tenths(a.x);
  const dy = tenths(b.y) - tenths(a.y);
  const px = tenths(point.x) - tenths(a.x);
  const py = tenths(point.y) - tenths(a.y);
  const along = px * dx + py * dy;
  const squaredLength = dx * dx + dy * dy;
  const limit = tenths(distance) * tenths(distance);
  if (along <= 0) return px * px + py * py < limit;
  if (along >= squaredLength) return (px - dx) * (px - dx) + (py - dy) * (py - dy) < limit;
  const across = px * dy - py * dx;
  return across * across < limit * squaredLength;
}

export function nearestFirst<Placed extends { position: Point }>(
  from: Point,
  all: readonly Placed[],
): Placed[] {
  return all
    .map((placed) => ({ placed, distance: distanceBetween(from, placed.position) }))
    .sort((a, b) => a.distance - b.distance)
    .map(({ placed }) => placed);
}
