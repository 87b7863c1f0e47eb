import { z } from 'zod';
import { zoneSchema } from '../battle/state';
import type { TacticsState, Zone } from '../battle/state';
import type { TacticsContent } from '../content/content';

export const namedZoneSchema = zoneSchema
  .extend({ name: z.string(), icon: z.string().optional() })
  .meta({ id: 'NamedZone' });
export type NamedZone = z.infer<typeof namedZoneSchema>;

export function withName(content: TacticsContent, zone: Zone): NamedZone {
  const { name, icon } = content.zones.get(zone.zoneId);
  return { ...zone, name, ...(icon !== undefined && { icon }) };
}

export interface ZoneFilter {
  readonly x?: number | undefined;
  readonly y?: number | undefined;
  readonly casterId?: string | undefined;
}

/** The active zones, oldest first. `x` and `y` keep those that cover that cell. */
export function zonesOf({ zones }: TacticsState, { x, y, casterId }: ZoneFilter = {}): Zone[] {
  const isAnywhere = x === undefined && y === undefined;
  return zones.filter(
    (zone) =>
      (casterId === undefined || zone.casterId === casterId) &&
      (isAnywhere || zone.cells.some((cell) => cell.x === (x ?? cell.x) && cell.y === (y ?? cell.y))),
  );
}
