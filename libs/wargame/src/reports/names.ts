import { namesById } from '@skald/engine/rules';
import { modelIdAt } from '../armies/army';
import type { ArmyUnit } from '../armies/army';
import type { WargameState } from '../battle/state';

/** What each unit is called wherever people read of it, by id. */
export function unitNames({ units }: Pick<WargameState, 'units'>): Map<string, string> {
  return namesById(units);
}

/** What the heroes who joined a unit are called, by the ids of their models. The other models have no names. */
export function heroNames(unit: ArmyUnit): Map<string, string> {
  const names = (unit.heroes ?? []).flatMap(({ name, size }) => Array<string>(size).fill(name));
  return namesById(names.map((name, index) => ({ id: modelIdAt(unit, unit.size + index), name })));
}
