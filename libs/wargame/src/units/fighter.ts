import { modelIdAt } from '../armies/army';
import type { ArmyUnit } from '../armies/army';
import type { Model, Unit, WargameState } from '../battle/state';
import { teamById } from '../battle/state';
import { entryAt } from '../entry-at';
import type { WargameContent } from '../rules/content';
import type { Rulebook } from '../rules/rulebook';
import { Traits } from '../rules/traits';
import { sheetOf } from './sheet-cache';
import type { ModelKind, UnitSheet } from './unit-sheet';

/** A unit as the rules of an attack see it, in a battle or outside one. */
export interface Fighter {
  readonly sheet: UnitSheet;
  readonly models: readonly Model[];
  readonly shaken: boolean;
}

const sharedBySheet = new WeakMap<UnitSheet, Map<string, Traits>>();

export function fighterOf(state: WargameState, content: WargameContent, unit: Unit): Fighter {
  const { factionRules } = teamById(state, unit.teamId);
  const sheet = sheetOf(unit.profile, content.rulebook, factionRules, unit.grantedRules, unit.models);
  return { sheet, models: unit.models, shaken: unit.shaken };
}

/** A unit at full strength. */
export function freshFighter(
  profile: ArmyUnit,
  rulebook: Rulebook,
  factionRules: readonly string[] | undefined,
  granted: readonly string[] = [],
): Fighter {
  const sheet = sheetOf(profile, rulebook, factionRules, granted);
  const models = sheet.models.map(({ toughness }, index) => ({
    id: modelIdAt(profile, index),
    maxWounds: toughness,
    woundsLeft: toughness,
  }));
  return { sheet, models, shaken: false };
}

export function isAlive(models: readonly Model[], index: number): boolean {
  return entryAt(models, index).woundsLeft > 0;
}

/** The kind of each living model. */
export function livingKinds({ sheet, models }: Fighter): ModelKind[] {
  return sheet.models.filter((_, index) => isAlive(models, index));
}

/** The rules of the unit as a whole: those of every living model, heroes aside until they are alone. */
export function unitTraits(fighter: Fighter): Traits {
  const { sheet } = fighter;
  if (sheet.kinds.length === 1) return entryAt(sheet.kinds, 0).traits;
  const living = livingKinds(fighter);
  const troops = sheet.kinds.filter((kind) => !kind.isHero && living.includes(kind));
  const counted = troops.length > 0 ? troops : sheet.kinds.filter((kind) => living.includes(kind));
  if (counted.length === 1) return entryAt(counted, 0).traits;

  const shared = sharedBySheet.get(sheet) ?? new Map<string, Traits>();
  const key = counted.map((kind) => sheet.kinds.indexOf(kind)).join();
  const traits = shared.get(key) ?? Traits.sharedBy(counted.map((kind) => kind.traits));
  sharedBySheet.set(sheet, shared.set(key, traits));
  return traits;
}
