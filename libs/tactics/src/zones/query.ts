import type { TacticsState, Zone } from '../battle/state';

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
