import { modelIdAt } from '../armies/army';
import type { ArmyUnit } from '../armies/army';
import type { Model, Unit, WargameState } from '../battle/state';
import { teamById } from '../battle/state';
import { entryAt } from '../entry-at';
import type { WargameContent } from '../rules/content';
import type { HeldRule, Rulebook } from '../rules/rulebook';
import { Traits } from '../rules/traits';
import { compileSheet } from './unit-sheet';
import type { ModelKind, UnitSheet } from './unit-sheet';

/** A unit as the rules of an attack see it, in a battle or outside one. */
export interface Fighter {
  readonly sheet: UnitSheet;
  readonly models: readonly Model[];
  readonly shaken: boolean;
}

interface Sheets {
  readonly rulebook: Rulebook;
  readonly factionRules: readonly string[] | undefined;
  readonly plain: UnitSheet;
  /** By the auras and spells that are in force. */
  readonly boosted: Map<string, UnitSheet>;
}

// Keyed by the army's entry, which every battle made from one set-up shares: a simulation compiles it once.
const sheetsByProfile = new WeakMap<ArmyUnit, Sheets>();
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
  const sheet = sheetOf(profile, rulebook, factionRules, granted, undefined);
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

function sheetOf(
  profile: ArmyUnit,
  rulebook: Rulebook,
  factionRules: readonly string[] | undefined,
  granted: readonly string[],
  models: readonly Model[] | undefined,
): UnitSheet {
  let sheets = sheetsByProfile.get(profile);
  if (sheets?.rulebook !== rulebook || sheets.factionRules !== factionRules) {
    const plain = compileSheet(profile, { rulebook, factionRules, unitWide: [] });
    sheets = { rulebook, factionRules, plain, boosted: new Map() };
    sheetsByProfile.set(profile, sheets);
  }
  const { plain, boosted } = sheets;
  if (plain.auras.length === 0 && granted.length === 0) return plain;

  const auras = plain.auras.filter(({ bearers }) => !models || bearers.some((i) => isAlive(models, i)));
  const key = [auras.map((aura) => plain.auras.indexOf(aura)).join(), ...granted].join('\n');
  let sheet = boosted.get(key);
  if (!sheet) {
    const unitWide: HeldRule[] = [...auras.map(({ held }) => held), ...rulebook.findAll(granted)];
    sheet = compileSheet(profile, { rulebook, factionRules, unitWide });
    boosted.set(key, sheet);
  }
  return sheet;
}
