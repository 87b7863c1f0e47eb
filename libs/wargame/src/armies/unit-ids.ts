import { LIMITS } from '@skald/engine/rules';
import type { ArmyUnit } from './army';

export type NamedUnit = ArmyUnit & { id: string };

/** `Ash Wardens` becomes `ash-wardens`, and the next of that name `ash-wardens-2`. Adds the new ids to `taken`. */
export function withIds(
  units: readonly ArmyUnit[],
  taken = new Set(units.flatMap(({ id }) => id ?? [])),
): NamedUnit[] {
  return units.map((unit) => {
    if (unit.id !== undefined) return { ...unit, id: unit.id };
    const words = unit.name
      .normalize('NFD')
      .replace(/\p{M}/gu, '')
      .toLowerCase()
      .match(/[a-z0-9]+/g) ?? ['unit'];
    const stem = words.join('-').slice(0, LIMITS.idLength - 4);
    let id = stem;
    for (let copy = 2; taken.has(id); copy++) id = `${stem}-${copy}`;
    taken.add(id);
    return { id, ...unit };
  });
}
