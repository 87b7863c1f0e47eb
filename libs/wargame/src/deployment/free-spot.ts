import { teamIndexOf } from '../battle/state';
import type { WargameState } from '../battle/state';
import { clamp } from '../numbers';
import { distanceBetween, snap } from '../table/geometry';
import type { Point } from '../table/table';
import { placementObstacle } from './placement';
import type { Placement } from './placement';
import { slotsIn, zoneOf } from './zones';

const RING_SPACING = 1.5;
const RINGS = 8;
const DIRECTIONS = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
  [1, 1],
  [-1, 1],
  [1, -1],
  [-1, -1],
] as const;

/** A legal place near `wanted`. In deployment there always is one; a unit in reserve may find none. */
export function freeSpot(state: WargameState, placement: Placement, wanted: Point): Point | undefined {
  const { area, unit } = placement;
  const isFree = (point: Point): boolean => !placementObstacle(state, placement, point);
  const centre = snap({
    x: clamp(wanted.x, area.x, area.x + area.width),
    y: clamp(wanted.y, area.y, area.y + area.height),
  });
  if (isFree(centre)) return centre;
  for (let ring = 1; ring <= RINGS; ring++) {
    for (const [dx, dy] of DIRECTIONS) {
      const point = snap({ x: centre.x + dx * ring * RING_SPACING, y: centre.y + dy * ring * RING_SPACING });
      if (isFree(point)) return point;
    }
  }
  // The lattice of the plain zone is the one that the set-up was checked against.
  const home = zoneOf(state.table, teamIndexOf(state, unit));
  return slotsIn(state.table, state.phase === 'deployment' ? home : area)
    .map((slot) => ({ slot, distance: distanceBetween(slot, centre) }))
    .sort((a, b) => a.distance - b.distance)
    .find(({ slot }) => isFree(slot))?.slot;
}
