import { nameKey, readRule, writeRule } from '../rules/rule-name';
import type { Weapon } from './army';
import type { ForgeGear, ForgeRow, ForgeRule, ForgeUpgrade } from './army-forge-file';

/** A rule and how many models have it. */
export interface RuleShare {
  readonly text: string;
  readonly models: number;
}

export interface Outfit {
  readonly rules: RuleShare[];
  readonly weapons: Weapon[];
  /** Rated rules that were bought and are among the unit's own too. They might be a second source, but count once. */
  readonly repeated: string[];
}

/** The rules and weapons of one row, from its own rules, its loadout and the bare rules that it bought. */
export function outfitOf({ size, rules, specialRules, loadout, selectedUpgrades }: ForgeRow): Outfit {
  const outfit: Outfit = { rules: [], weapons: [], repeated: [] };
  // The models that have each rule by its own name. What an item of another name holds is a second source.
  const listed = new Map<string, number>();
  const addRule = (rule: ForgeRule, models: number, source: string): void => {
    if (models <= 0) return;
    const text = ruleText(rule);
    outfit.rules.push({ text, models: Math.min(models, size) });
    if (nameKey(source) === nameKey(rule.name)) {
      listed.set(nameKey(text), (listed.get(nameKey(text)) ?? 0) + models);
    }
  };
  const addGear = (gear: ForgeGear, itemCount: number | undefined, source: string): void => {
    // What an item holds is counted either for each item or for them all; the larger is the total both ways.
    const count = itemCount === undefined ? gear.count : Math.max(itemCount, gear.count ?? 0);
    if (count === 0) return;
    if (typeof gear.attacks === 'number' || gear.type?.endsWith('Weapon')) {
      outfit.weapons.push(weaponOf(gear, count ?? 1));
    } else if (gear.content) for (const inner of gear.content) addGear(inner, count ?? size, source);
    else if (!gear.type?.endsWith('Item')) addRule(gear, count ?? size, source);
  };
  for (const rule of rules ?? specialRules ?? []) addRule(rule, rule.count ?? size, rule.name);
  const own = new Set(listed.keys());
  for (const gear of loadout) addGear(gear, undefined, gear.name);

  for (const { text, models } of (selectedUpgrades ?? []).flatMap((upgrade) => boughtRules(upgrade, size))) {
    const key = nameKey(text);
    const already = Math.min(models, listed.get(key) ?? 0);
    listed.set(key, (listed.get(key) ?? 0) - already);
    if (models > already) outfit.rules.push({ text, models: models - already });
    else if (own.delete(key) && readRule(text).rating !== undefined) outfit.repeated.push(text);
  }
  return outfit;
}

/** What a unit has gained in a campaign, as rules. */
export function campaignTraitsOf({ traits }: ForgeRow): string[] {
  return (traits ?? [])
    .map((trait) => ruleText(typeof trait === 'string' ? { name: trait } : trait))
    .filter((text) => text !== '');
}

/** The weapons and items that an upgrade gives are in the loadout, but its bare rules are not. */
function boughtRules({ upgrade, option }: ForgeUpgrade, size: number): RuleShare[] {
  const affects = upgrade?.affects?.type;
  return (option.gains ?? []).flatMap(({ type, name, rating, count, dependencies }) => {
    if (!name || !type?.endsWith('Rule')) return [];
    // An upgrade for all models has a count of 1 too. Any other is listed once for each model that takes it.
    const bought = affects === 'all' ? size : Math.min(size, count ?? (affects ? 1 : size));
    const models = (dependencies ?? [])
      .filter(({ variant }) => variant === 'replace')
      .reduce((left, replaced) => left - Math.max(0, replaced.count ?? 1), bought);
    return models > 0 ? { text: ruleText({ name, rating }), models } : [];
  });
}

function weaponOf({ name, range, attacks, specialRules }: ForgeGear, count: number): Weapon {
  const rules = (specialRules ?? []).map(ruleText);
  return {
    name: cleanName(name),
    count,
    ...(range && { range }),
    attacks: attacks ?? 0,
    ...(rules.length > 0 && { rules }),
  };
}

export function ruleText({ name, rating }: ForgeRule): string {
  const written = String(rating ?? '').trim();
  return writeRule(readRule(cleanName(written === '' ? name : `${name}(${written})`)));
}

export function cleanName(name: string): string {
  return name.normalize('NFC').replace(/\s+/g, ' ').trim();
}
