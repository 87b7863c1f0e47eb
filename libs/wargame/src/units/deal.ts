import type { Profile, Weapon } from '../armies/army';
import { entryAt } from '../entry-at';
import { nameKey, readRule } from '../rules/rule-name';
import type { Rulebook } from '../rules/rulebook';

// Model 0 is the last of its profile to die, so whatever is scarce is dealt from there.

/** The written rules of each model. */
export function dealRules({ size, rules = [] }: Profile, rulebook: Rulebook): string[][] {
  const dealt = Array.from({ length: size }, (): string[] => []);
  // A second handful of one rule goes on from where the first stopped, as in a unit combined from two.
  const nextModel = new Map<string, number>();
  for (const text of rules) {
    const rule = rulebook.find(text)?.rule;
    const { name, count = rule?.single ? 1 : size } = readRule(text);
    const key = nameKey(count < size ? (rule?.name ?? name) : name);
    const first = nextModel.get(key) ?? 0;
    const models = Math.min(count, size);
    for (let i = 0; i < models; i++) entryAt(dealt, (first + i) % size).push(text);
    nextModel.set(key, first + models);
  }
  return dealt;
}

/** For each weapon as listed, the model that carries each copy. */
export function dealWeapons({ size, weapons = [] }: Profile): number[][] {
  const carriers = weapons.map((): number[] => []);
  const copiesOf = ({ count = 1 }: Weapon): number => count;
  const next = { ranged: 0, melee: 0 };
  for (const [index, weapon] of [...weapons.entries()].sort(([, a], [, b]) => copiesOf(a) - copiesOf(b))) {
    const hand = weapon.range ? 'ranged' : 'melee';
    for (let copy = 0; copy < copiesOf(weapon); copy++) entryAt(carriers, index).push(next[hand]++ % size);
  }
  return carriers;
}
