import { entryAt } from '../entry-at';
import { nameKey, readRule, writeRule } from '../rules/rule-name';
import type { Army, ArmyUnit, Profile, Weapon } from './army';
import type { ArmyForgeFile, ForgeGear, ForgeRow, ForgeRule } from './army-forge-file';
import { originOf, problemAt } from './army-problem';
import type { ArmyDraft, ArmyProblem } from './army-problem';

/** A rule and how many models have it. */
interface Share {
  readonly text: string;
  readonly models: number;
}

interface Outfit {
  readonly rules: Share[];
  readonly weapons: Weapon[];
}

export function readArmyForge({ name, listPoints, units: rows }: ArmyForgeFile): ArmyDraft {
  const problems: ArmyProblem[] = [];
  const parents = rows.map((row, index) => parentOf(rows, row, index, problems));
  // A hero may point at the second half of a combined unit, so the pointers are followed to their end.
  const rootOf = (start: number): number => {
    let index = start;
    for (let hops = 0; hops <= rows.length; hops++) {
      const parent = parents[index];
      if (parent === undefined) return index;
      index = parent;
    }
    problems.push(problemAt(['units', start, 'joinToUnit'], 'leads round in a circle'));
    return start;
  };
  const roots = rows.map((_, index) => rootOf(index));

  const origins = new Map<unknown, number>();
  const made = <Made>(part: Made, index: number): Made => {
    origins.set(part, index);
    return part;
  };
  const units = rows.flatMap((row, index): ArmyUnit[] => {
    if (roots[index] !== index) return [];
    const joiners = [...rows.keys()].filter((other) => other !== index && roots[other] === index);
    const halves = joiners.map((other) => entryAt(rows, other)).filter(({ combined }) => combined);
    if (halves.some(({ quality, defense }) => quality !== row.quality || defense !== row.defense)) {
      problems.push(problemAt(['units', index], 'is combined with a unit of another Quality or Defense'));
    }
    const heroes = joiners
      .filter((other) => !entryAt(rows, other).combined)
      .map((other) => made(profileOf([entryAt(rows, other)]), other));
    return [made({ ...profileOf([row, ...halves]), ...(heroes.length > 0 && { heroes }) }, index)];
  });

  const army: Army = { ...(name?.trim() && { name: tidy(name) }), units };
  return {
    army,
    problems,
    statedPoints: listPoints ?? undefined,
    locate(path, message) {
      const { origin, rest } = originOf(army, path, origins);
      if (origin === undefined) return problemAt(path, message);
      const [field, position, ...inner] = rest;
      if (field !== 'weapons' || position === undefined) {
        return problemAt(['units', origin, ...rest], message);
      }
      return problemAt(['units', origin, 'loadout'], `has a weapon whose ${inner.join(' ')} ${message}`);
    },
  };
}

function parentOf(
  rows: readonly ForgeRow[],
  { joinToUnit }: ForgeRow,
  index: number,
  problems: ArmyProblem[],
): number | undefined {
  if (joinToUnit === null || joinToUnit === undefined || joinToUnit === '') return undefined;
  const parent = rows.findIndex(({ selectionId }) => String(selectionId) === String(joinToUnit));
  if (parent >= 0) return parent;
  problems.push(problemAt(['units', index, 'joinToUnit'], 'must be the selectionId of a unit in the list'));
  return undefined;
}

/** One row, or the rows of a combined unit. */
function profileOf(rows: readonly ForgeRow[]): Profile {
  const { name, customName, quality, defense } = entryAt(rows, 0);
  const size = rows.reduce((models, row) => models + row.size, 0);
  const outfits = rows.map(outfitOf);
  const rules = mergeRules(outfits).map(({ text, models }) => (models >= size ? text : `${models}x ${text}`));
  const weapons = mergeWeapons(outfits.flatMap((outfit) => outfit.weapons));
  return {
    name: tidy(customName?.trim() ? customName : name),
    size,
    quality,
    defense,
    points: rows.reduce((points, row) => points + costOf(row), 0),
    ...(rules.length > 0 && { rules }),
    ...(weapons.length > 0 && { weapons }),
  };
}

function costOf({ id, cost, selectedUpgrades }: ForgeRow): number {
  return (selectedUpgrades ?? []).reduce(
    (total, { option }) =>
      total + (option.costs?.find(({ unitId }) => unitId === id)?.cost ?? option.cost ?? 0),
    cost,
  );
}

function outfitOf({ size, rules, specialRules, loadout }: ForgeRow): Outfit {
  const outfit: Outfit = { rules: [], weapons: [] };
  const addRule = (rule: ForgeRule, models: number): void => {
    if (models > 0) outfit.rules.push({ text: ruleText(rule), models: Math.min(models, size) });
  };
  const addGear = (gear: ForgeGear, itemCount: number | undefined): void => {
    // What an item holds is counted either for each item or for them all; the larger is the total both ways.
    const count = itemCount === undefined ? gear.count : Math.max(itemCount, gear.count ?? 0);
    if (count === 0) return;
    if (typeof gear.attacks === 'number' || gear.type?.endsWith('Weapon')) {
      outfit.weapons.push(weaponOf(gear, count ?? 1));
    } else if (gear.content) for (const inner of gear.content) addGear(inner, count ?? size);
    else if (!gear.type?.endsWith('Item')) addRule(gear, count ?? size);
  };
  for (const rule of rules ?? specialRules ?? []) addRule(rule, rule.count ?? size);
  for (const gear of loadout) addGear(gear, undefined);
  return outfit;
}

function weaponOf({ name, range, attacks, specialRules }: ForgeGear, count: number): Weapon {
  const rules = (specialRules ?? []).map(ruleText);
  return {
    name: tidy(name),
    count,
    ...(range && { range }),
    attacks: attacks ?? 0,
    ...(rules.length > 0 && { rules }),
  };
}

function ruleText({ name, rating }: ForgeRule): string {
  const written = String(rating ?? '').trim();
  return writeRule(readRule(tidy(written === '' ? name : `${name}(${written})`)));
}

/** The same rule in two halves is one rule on more models. Twice in one half, it is two sources, whose ratings add. */
function mergeRules(outfits: readonly Outfit[]): Share[] {
  const merged = new Map<string, Share>();
  for (const { rules } of outfits) {
    const seen = new Map<string, number>();
    for (const { text, models } of rules) {
      const rule = nameKey(text);
      const source = (seen.get(rule) ?? 0) + 1;
      seen.set(rule, source);
      const earlier = merged.get(`${source} ${rule}`) ?? { text, models: 0 };
      merged.set(`${source} ${rule}`, { text: earlier.text, models: earlier.models + models });
    }
  }
  return [...merged.values()];
}

function mergeWeapons(weapons: readonly Weapon[]): Weapon[] {
  const merged = new Map<string, Weapon>();
  for (const weapon of weapons) {
    const key = JSON.stringify({ ...weapon, count: 0 });
    merged.set(key, { ...weapon, count: (weapon.count ?? 1) + (merged.get(key)?.count ?? 0) });
  }
  return [...merged.values()].map(({ count, ...weapon }) => (count === 1 ? weapon : { ...weapon, count }));
}

function tidy(name: string): string {
  return name.normalize('NFC').replace(/\s+/g, ' ').trim();
}
