import type { Model } from '../battle/state';
import { entryAt } from '../entry-at';
import type { Rulebook } from '../rules/rulebook';
import type { Effect, Traits } from '../rules/traits';
import type { Phase } from '../rules/vocabulary';
import { unitTraits } from '../units/fighter';
import type { ModelKind, UnitSheet } from '../units/unit-sheet';

/** A model that takes the wounds before the others, or instead of them. */
export interface Aim {
  readonly model: number;
  readonly isAlone: boolean;
}

/** The model that the next wound goes to, if any is left to take it. */
export function dueModel(sheet: UnitSheet, models: readonly Model[], aim?: Aim): number | undefined {
  if (aim && entryAt(models, aim.model).woundsLeft > 0) return aim.model;
  if (aim?.isAlone) return undefined;
  let due: number | undefined;
  let soonest = Infinity;
  for (let index = models.length - 1; index >= 0; index--) {
    const { maxWounds, woundsLeft } = entryAt(models, index);
    if (woundsLeft === 0) continue;
    // Models of one wound first, then the most wounded of the rest, and heroes after all of those.
    const rank = (entryAt(sheet.models, index).isHero ? 2 : 0) + (maxWounds > 1 ? 1 : 0);
    if (rank === 0) return index;
    const turn = rank * 100_000 - (maxWounds - woundsLeft);
    if (turn < soonest) [due, soonest] = [index, turn];
  }
  return due;
}

/** The rules that protect a target: the unit's, or those of a model that is attacked alone. */
export function guardOf(sheet: UnitSheet, models: readonly Model[], aim?: Aim): Traits {
  return aim?.isAlone ? entryAt(sheet.models, aim.model).traits : unitTraits({ sheet, models });
}

/** The rolls that a model has to ignore a wound: one for each rule, at the best that the rule offers. */
export interface Wards {
  readonly resistance: readonly Effect[];
  readonly regeneration: readonly Effect[];
  /** The attacker's rules that took a roll away. */
  readonly bypassedBy: readonly Effect[];
}

export const NO_WARDS: Wards = { resistance: [], regeneration: [], bypassedBy: [] };

export function wardsOf(
  kind: ModelKind,
  guard: Traits,
  phase: Phase,
  bypasses: readonly Effect[],
  rulebook: Rulebook,
): Wards {
  const traits = rulebook.core.unitIgnoresWounds ? guard : kind.traits;
  if (!traits.best(phase, 'ignore-wounds')) return NO_WARDS;
  const bypassedBy: Effect[] = [];
  const rollsAt = (step: 'resistance' | 'regeneration'): Effect[] => {
    const best = new Map<string, Effect>();
    for (const ward of traits.all(phase, step, 'ignore-wounds')) {
      const bypass = bypasses.find(
        (effect) =>
          effect.step === step && rulebook.findAll(effect.rules).some(({ rule }) => rule.name === ward.rule),
      );
      if (bypass) bypassedBy.push(bypass);
      else if (ward.needs < (best.get(ward.rule)?.needs ?? Infinity)) best.set(ward.rule, ward);
    }
    return [...best.values()];
  };
  return { resistance: rollsAt('resistance'), regeneration: rollsAt('regeneration'), bypassedBy };
}

/** The chance that a wound gets past all of a model's rolls. */
export function chanceToLand({ resistance, regeneration }: Wards): number {
  return [...resistance, ...regeneration].reduce((chance, { needs }) => (chance * (needs - 1)) / 6, 1);
}
