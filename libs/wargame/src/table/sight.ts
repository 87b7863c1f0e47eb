import { contains, crosses } from './geometry';
import type { Point, Table } from './table';

/** Terrain that either end stands in hides nothing. */
export function hasLineOfSight({ terrain }: Table, from: Point, to: Point): boolean {
  return !terrain.some(
    (piece) =>
      piece.blocksSight && crosses(piece, from, to) && !contains(piece, from) && !contains(piece, to),
  );
}

export function standsInCover({ terrain }: Table, point: Point): boolean {
  return terrain.some((piece) => piece.cover && contains(piece, point));
}

/** A target is not behind the cover that the shooter itself stands in. */
export function isInCover({ terrain }: Table, shooter: Point, target: Point): boolean {
  return terrain.some(
    (piece) =>
      piece.cover &&
      (contains(piece, target) || (crosses(piece, shooter, target) && !contains(piece, shooter))),
  );
}
