import type { Point } from '@skald/client';

const PASSES = 12;

/**
 * Where to draw pieces so that none hides another. Units in melee stand an inch apart, and a piece is wider than that.
 * Each pass pushes every pair that is too close apart by what it lacks.
 */
export function spread(points: readonly Point[], gap: number): Point[] {
  const placed = points.map(({ x, y }) => ({ x, y }));
  for (let pass = 0; pass < PASSES; pass++) {
    placed.forEach((one, index) => {
      for (const other of placed.slice(index + 1)) {
        const [dx, dy] = [other.x - one.x, other.y - one.y];
        const lack = gap - Math.hypot(dx, dy);
        if (lack <= 0) continue;
        const angle = Math.atan2(dy, dx);
        const [x, y] = [(Math.cos(angle) * lack) / 2, (Math.sin(angle) * lack) / 2];
        Object.assign(one, { x: one.x - x, y: one.y - y });
        Object.assign(other, { x: other.x + x, y: other.y + y });
      }
    });
  }
  return placed;
}
