import type { ArmyUnit } from '../armies/army';
import type { Model } from '../battle/state';
import { cached } from '../cached';
import { entryAt } from '../entry-at';
import { WARGAME_LIMITS } from '../limits';
import type { Rulebook } from '../rules/rulebook';
import { compileSheet } from './unit-sheet';
import type { UnitSheet } from './unit-sheet';

type FactionRules = readonly string[] | undefined;

interface Sheets {
  readonly plain: UnitSheet;
  /** By the auras and spells that are in force. */
  readonly boosted: Map<string, UnitSheet>;
}

/** The units of the largest battle. */
const MOST_KEPT = 2 * WARGAME_LIMITS.unitsPerSide;

// Play finds its sheets by identity. A copy of a state, as each run of a simulation has, finds them once by value.
const byIdentity = new WeakMap<
  ArmyUnit,
  { rulebook: Rulebook; factionRules: FactionRules; sheets: Sheets }
>();
const byValue = new WeakMap<Rulebook, Map<string, Sheets>>();

/** A unit's compiled rules, with what spells have granted and the auras of its living models: all of them by default. */
export function sheetOf(
  profile: ArmyUnit,
  rulebook: Rulebook,
  factionRules: FactionRules,
  granted: readonly string[],
  models?: readonly Model[],
): UnitSheet {
  let known = byIdentity.get(profile);
  if (known?.rulebook !== rulebook || known.factionRules !== factionRules) {
    known = { rulebook, factionRules, sheets: sheetsOf(profile, rulebook, factionRules) };
    byIdentity.set(profile, known);
  }
  const { plain, boosted } = known.sheets;
  if (plain.auras.length === 0 && granted.length === 0) return plain;

  const auras = plain.auras.filter(
    ({ bearers }) => !models || bearers.some((i) => entryAt(models, i).woundsLeft > 0),
  );
  const key = [auras.map((aura) => plain.auras.indexOf(aura)).join(), ...granted].join('\n');
  return shelved(boosted, key, () => {
    const unitWide = [...auras.map(({ held }) => held), ...rulebook.findAll(granted)];
    return compileSheet(profile, { rulebook, factionRules, unitWide });
  });
}

function sheetsOf(profile: ArmyUnit, rulebook: Rulebook, factionRules: FactionRules): Sheets {
  const shelf = cached(byValue, rulebook, () => new Map());
  return shelved(shelf, JSON.stringify([profile, factionRules]), () => ({
    plain: compileSheet(profile, { rulebook, factionRules, unitWide: [] }),
    boosted: new Map(),
  }));
}

/** A shelf outlives the battles that fill it, so a full one starts afresh. */
function shelved<Value>(shelf: Map<string, Value>, key: string, make: () => Value): Value {
  return cached(shelf, key, () => {
    if (shelf.size >= MOST_KEPT) shelf.clear();
    return make();
  });
}
