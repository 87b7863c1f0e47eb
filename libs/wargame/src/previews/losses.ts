import type { Infliction } from '../attacks/infliction';
import type { Unit } from '../battle/state';
import { Belligerent } from '../matchups/belligerent';
import { lossesOf } from '../matchups/losses';
import type { Losses } from '../matchups/losses';
import type { Fate } from '../matchups/melee-outcome';
import { inflictionOutcome } from '../odds/attack-outcome';
import { Budget } from '../odds/budget';
import type { Battle } from '../types';
import { fighterOf } from '../units/fighter';
import type { Fighter } from '../units/fighter';

/** In multiplications. A player waits for a preview, so one that needs more goes without its figures. */
export const PREVIEW_BUDGET = 20_000_000;

/** What something would cost a unit, from the way that it stands now. */
export interface UnitLosses extends Losses {
  readonly unitId: string;
}

export function belligerentOf(
  { state, content }: Battle,
  unit: Unit,
  foe?: Unit,
  changes?: Partial<Fighter>,
): Belligerent {
  return new Belligerent(
    { ...fighterOf(state, content, unit, foe), ...changes },
    (models) => fighterOf(state, content, { ...unit, models: [...models] }, foe).sheet,
    state.activation?.wounded.find(({ unitId }) => unitId === unit.id)?.wounds,
  );
}

export function lossesOfUnit({ id }: Unit, cases: readonly Omit<Fate, 'morale'>[]): UnitLosses {
  return { unitId: id, ...lossesOf(cases) };
}

/** To hits that land with this chance, and otherwise not at all. */
export function lossesToHits(
  battle: Battle,
  target: Unit,
  hits: Infliction,
  chance: number,
): UnitLosses | undefined {
  const unit = belligerentOf(battle, target);
  return Budget.within(PREVIEW_BUDGET, (budget) =>
    lossesOfUnit(target, [
      { condition: unit.start, chance: 1 - chance },
      ...inflictionOutcome(unit.start.fighter, hits, { budget }).endings.map((ending) => ({
        condition: unit.with(ending.casualties.models, 0),
        chance: chance * ending.chance,
      })),
    ]),
  );
}
