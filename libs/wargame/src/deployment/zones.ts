import { entryAt } from '../entry-at';
import { contains } from '../table/geometry';
import type { Rectangle } from '../table/geometry';
import { UNIT_SPACING } from '../movement/route';
import type { Point, Table } from '../table/table';

const ZONE_DEPTH = 12;
/** Points this far apart can each be blocked only by a unit of their own, wherever the units stand. */
const SLOT_SPACING = 2 * UNIT_SPACING;

/** The strip along a long edge: the low one for the first team, the high one for the second. */
export function zoneOf({ width, height }: Table, teamIndex: number, forward = 0): Rectangle {
  const across = Math.min(width, height);
  const depth = Math.min(across, ZONE_DEPTH + forward);
  const start = entryAt([0, Math.round((across - depth) * 10) / 10], teamIndex);
  return width >= height
    ? { x: 0, y: start, width, height: depth }
    : { x: start, y: 0, width: depth, height };
}

/** A lattice of open ground in an area. While it has more points than there are units near, one of them is free. */
export function slotsIn({ terrain }: Table, area: Rectangle): Point[] {
  const walls = terrain.filter(({ impassable }) => impassable);
  const slots: Point[] = [];
  for (let down = 0; down <= area.height; down += SLOT_SPACING) {
    for (let along = 0; along <= area.width; along += SLOT_SPACING) {
      const slot = { x: Math.round((area.x + along) * 10) / 10, y: Math.round((area.y + down) * 10) / 10 };
      if (!walls.some((wall) => contains(wall, slot))) slots.push(slot);
    }
  }
  return slots;
}

/** Whether a unit in one area can be in the way of a unit in the other. */
export function areNeighbours(a: Rectangle, b: Rectangle): boolean {
  const gapX = Math.max(a.x - b.x - b.width, b.x - a.x - a.width);
  const gapY = Math.max(a.y - b.y - b.height, b.y - a.y - a.height);
  return Math.max(gapX, gapY) < UNIT_SPACING;
}
