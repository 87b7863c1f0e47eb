import { entryAt } from '../entry-at';
import { nameKey } from '../rules/rule-name';
import type { Army, ArmyUnit, Profile, Weapon } from './army';
import type { ArmyForgeFile, ForgeRow } from './army-forge-file';
import { campaignTraitsOf, cleanName, outfitOf } from './army-forge-outfit';
import type { Outfit, RuleShare } from './army-forge-outfit';
import { pointsOfRow, unpricedUpgradesOf } from './army-forge-price';
import type { HeroTest } from './army-forge-price';
import { originOf, problemAt } from './army-problem';
import type { ArmyDraft, ArmyProblem } from './army-problem';

export function readArmyForge(
  { name, listPoints, units: rows }: ArmyForgeFile,
  makesHero: HeroTest,
): ArmyDraft {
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
      .map((other) => made(profileOf([entryAt(rows, other)], makesHero), other));
    return [made({ ...profileOf([row, ...halves], makesHero), ...(heroes.length > 0 && { heroes }) }, index)];
  });

  const army: Army = { ...(name?.trim() && { name: cleanName(name) }), units };
  return {
    army,
    problems,
    statedPoints: listPoints ?? undefined,
    warnings: rows.flatMap(warningsOfRow),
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

function warningsOfRow(row: ForgeRow, index: number): string[] {
  return [
    ...unpricedUpgradesOf(row, ['units', index]).map(
      (upgrade) => `${upgrade} has no price for this unit, and counts as free`,
    ),
    ...outfitOf(row).repeated.map(
      (rule) => `${rule} is both an upgrade and one of its rules, and counts once`,
    ),
  ].map((warning) => `${nameOf(row)}: ${warning}`);
}

function nameOf({ name, customName }: ForgeRow): string {
  return cleanName(customName?.trim() ? customName : name);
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
export function profileOf(rows: readonly ForgeRow[], makesHero: HeroTest = () => false): Profile {
  const first = entryAt(rows, 0);
  const size = rows.reduce((models, row) => models + row.size, 0);
  const outfits = rows.map(outfitOf);
  const shares = mergeRules(outfits).map(({ text, models }) =>
    models >= size ? text : `${models}x ${text}`,
  );
  // A trait is the whole unit's, whichever half lists it.
  const traits = new Map(rows.flatMap(campaignTraitsOf).map((trait) => [nameKey(trait), trait]));
  for (const share of shares) traits.delete(nameKey(share));
  const rules = [...shares, ...traits.values()];
  const weapons = mergeWeapons(outfits.flatMap((outfit) => outfit.weapons));
  return {
    name: nameOf(first),
    size,
    quality: first.quality,
    defense: first.defense,
    points: rows.reduce((points, row) => points + pointsOfRow(row, makesHero), 0),
    ...(rules.length > 0 && { rules }),
    ...(weapons.length > 0 && { weapons }),
  };
}

/** The same rule in two halves is one rule on more models. Twice in one half, it is two sources, whose ratings add. */
function mergeRules(outfits: readonly Outfit[]): RuleShare[] {
  const merged = new Map<string, RuleShare>();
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
