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
  readonly fatigued: boolean;
  /** The ids of the weapons that it has used up. */
  readonly spent: readonly string[];
  /** It has moved in the activation that is under way. */
  readonly isMoving: boolean;
  /** In this round. */
  readonly hasMoved: boolean;
  readonly hasArrived: boolean;
}

const sharedBySheet = new WeakMap<UnitSheet, Map<string, Traits>>();

/** With `target`, as it attacks that unit: the marks on the target are its own rules then. */
export function fighterOf(state: WargameState, content: WargameContent, unit: Unit, target?: Unit): Fighter {
  const { factionRules } = teamById(state, unit.teamId);
  const { grantedRules, pendingRules, models } = unit;
  const granted =
    pendingRules.length > 0 || target?.marks.length
      ? [...new Set([...grantedRules, ...pendingRules, ...(target?.marks ?? [])])]
      : grantedRules;
  return {
    sheet: sheetOf(unit.profile, content.rulebook, factionRules, granted, models),
    models,
    shaken: unit.shaken,
    fatigued: unit.fatigued,
    spent: unit.spentWeapons,
    isMoving: state.activation?.unitId === unit.id && state.activation.travelled,
    hasMoved: unit.movedIn === state.round,
    hasArrived: unit.arrivedIn === state.round,
  };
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
  return {
    sheet,
    models,
    shaken: false,
    fatigued: false,
    spent: [],
    isMoving: false,
    hasMoved: false,
    hasArrived: false,
  };
}

export function isAlive(models: readonly Model[], index: number): boolean {
  return entryAt(models, index).woundsLeft > 0;
}

/** The kind of each living model. */
export function livingKinds({ sheet, models }: Fighter): ModelKind[] {
  return sheet.models.filter((_, index) => isAlive(models, index));
}

export function woundsLeftOf(models: readonly Model[]): number {
  return models.reduce((total, { woundsLeft }) => total + woundsLeft, 0);
}

export function maxWoundsOf(models: readonly Model[]): number {
  return models.reduce((total, { maxWounds }) => total + maxWounds, 0);
}

/** The rules of the unit as a whole: those that enough of its living models have. */
export function unitTraits({ sheet, models }: Pick<Fighter, 'sheet' | 'models'>): Traits {
  const { kinds, countsModels, rulebook } = sheet;
  if (kinds.length === 1) return entryAt(kinds, 0).traits;
  const counts = kinds.map(() => 0);
  sheet.models.forEach((kind, model) => {
    const index = kinds.indexOf(kind);
    if (isAlive(models, model)) counts[index] = countsModels ? entryAt(counts, index) + 1 : 1;
  });

  const shared = sharedBySheet.get(sheet) ?? new Map<string, Traits>();
  const key = counts.join();
  let traits = shared.get(key);
  if (!traits) {
    const countsHeroes =
      rulebook.core.heroesInUnitRules || kinds.every(({ isHero }, index) => isHero || counts[index] === 0);
    const shares = kinds.map((kind, index) => {
      const areCounted = countsHeroes || !kind.isHero;
      return { ...kind, areCounted, models: areCounted || lendsRule(kind) ? entryAt(counts, index) : 0 };
    });
    // The death of a hero that lends the unit nothing leaves the very same traits. The odds group their work by them,
    // and the amount of that work can decide a choice in play.
    const sharesKey = shares.map((share) => share.models).join();
    traits = shared.get(sharesKey) ?? Traits.ofUnit(shares.filter((share) => share.models > 0));
    sharedBySheet.set(sheet, shared.set(key, traits).set(sharesKey, traits));
  }
  return traits;
}

/** Whether one such model is enough to give its unit a rule. */
function lendsRule({ held }: ModelKind): boolean {
  return held.some(({ rule }) => rule.models === 'any' || rule.models === 'each');
}

export function traitsOf(
  { state, content }: { state: WargameState; content: WargameContent },
  unit: Unit,
): Traits {
  return unitTraits(fighterOf(state, content, unit));
}
