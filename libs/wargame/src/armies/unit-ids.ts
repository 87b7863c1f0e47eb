import type { ArmyUnit } from './army';
import { freeId } from './free-id';

export type NamedUnit = ArmyUnit & { id: string };

/** Gives each unit that has no id one from its name, and adds the new ids to `taken`. */
export function withIds(
  units: readonly ArmyUnit[],
  taken = new Set(units.flatMap(({ id }) => id ?? [])),
): NamedUnit[] {
  return units.map((unit) => {
    if (unit.id !== undefined) return { ...unit, id: unit.id };
    const id = freeId(unit.name, 'unit', taken);
    taken.add(id);
    return { id, ...unit };
  });
}
