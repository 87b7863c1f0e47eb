import { shorten } from '@skald/engine/rules';
import { readCount, readRule, writeRule } from '../rules/rule-name';
import type { Weapon } from './army';

/** A line is not as expected. The message says what was. */
export class Misread extends Error {}

export interface Kit {
  readonly rules: string[];
  readonly weapons: Weapon[];
  /** The names of the items that were opened. */
  readonly items: string[];
}

const ATTACKS = /^A ?(\d+)$/i;
const RANGE = /^(\d+) ?(?:"|''|in)$/i;
const RATED = /^[^()]*\( ?\+?\d+ ?\)[^()]*$/;
/** Nothing, a number, dice or a placeholder. */
const ODD_RATING = /^$|^[-+\d]|^d\d|^x$/i;
/** A unit with its size, which no further brackets enclose. */
const UNIT_RATING = /^[^(]*\[|\[[^[)]*$/;
const DEEPEST_ITEM = 4;

export function quote(text: string): string {
  return `"${shorten(text, 60)}"`;
}

/** Whether a line lists weapons: it has attacks in brackets. */
export function listsWeapons(line: string): boolean {
  return /[(,] ?A ?\d+ ?[,)]/i.test(line);
}

/**
 * Reads `5x Fast, Tough(3), 1x Banner(Fear(1))` for a unit of `size` models. Items are opened, and what they hold is kept.
 * Returns the names of the entries that have no count and were read as one model's.
 */
export function readRuleList(text: string, size: number, kit: Kit): string[] {
  const entries = splitEntries(text);
  // Only a writer who counts every rule would count one that all models have. Such a list leaves out `1x`.
  const countsRules =
    size > 1 && entries.some((entry) => isRule(entry) && (readCount(entry).count ?? 0) >= size);
  const single = new Set(countsRules ? entries.filter(lacksCountAndRating) : []);
  for (const entry of entries) readEntries([entry], kit, single.has(entry) ? 1 : undefined, 0);
  return [...single].map((entry) => splitBrackets(entry).name);
}

function isRule(entry: string): boolean {
  const { inner } = splitBrackets(entry);
  return inner === undefined || RATED.test(entry) || (isOddRating(inner) && !isWeapon(inner));
}

function lacksCountAndRating(entry: string): boolean {
  if (readCount(entry).count !== undefined) return false;
  return isRule(entry) ? !entry.includes('(') : !isWeapon(splitBrackets(entry).inner ?? '');
}

function isWeapon(inner: string): boolean {
  return splitEntries(inner).some((part) => ATTACKS.test(part));
}

/** Whether brackets hold a rating that is no plain number, as opposed to an item's contents. */
function isOddRating(inner: string): boolean {
  return UNIT_RATING.test(inner) || (ODD_RATING.test(inner) && readCount(inner).count === undefined);
}

function readEntries(
  entries: readonly string[],
  kit: Kit,
  itemCount: number | undefined,
  depth: number,
): void {
  for (const entry of entries) {
    const { count = itemCount, rest } = readCount(entry);
    const { name, inner } = splitBrackets(rest);
    if (count === 0 || name === '') {
      throw new Misread(`expected a rule such as 2x Tough(3), not ${quote(entry)}`);
    }
    if (inner === undefined && rest.includes('))')) {
      throw new Misread(`expected a comma after the closing brackets in ${quote(entry)}`);
    }
    if (inner !== undefined && isWeapon(inner)) {
      kit.weapons.push(readWeapon(name, inner, count));
    } else if (inner === undefined || isRule(rest) || depth === DEEPEST_ITEM) {
      kit.rules.push(writeRule({ ...readRule(rest), count }));
    } else {
      kit.items.push(name);
      readEntries(splitEntries(inner), kit, count, depth + 1);
    }
  }
}

/** Reads `4x Rifle (24", A1, AP(1)), Knife (A1)`. */
export function readWeaponList(text: string, kit: Kit): void {
  // A comma outside brackets that follows no closing one is part of a name.
  let pending = '';
  for (const piece of splitEntries(text)) {
    if (pending !== '' && readCount(piece).count !== undefined) break;
    const entry = pending === '' ? piece : `${pending}, ${piece}`;
    pending = entry.endsWith(')') ? '' : entry;
    if (pending !== '') continue;
    const { count, rest } = readCount(entry);
    const { name, inner = '' } = splitBrackets(rest);
    kit.weapons.push(readWeapon(name, inner, count));
  }
  if (pending !== '') {
    throw new Misread(`expected a weapon such as 2x Rifle (24", A1, AP(1)), not ${quote(pending)}`);
  }
}

function readWeapon(name: string, details: string, count: number | undefined): Weapon {
  const parts = splitEntries(details);
  const numbers = (pattern: RegExp): number[] =>
    parts.flatMap((part) => pattern.exec(part)?.[1] ?? []).map(Number);
  const [[attacks, moreAttacks], [range, moreRange]] = [numbers(ATTACKS), numbers(RANGE)];
  if (attacks === undefined || moreAttacks !== undefined || moreRange !== undefined) {
    throw new Misread(
      `expected ${quote(name)} to have its attacks once, and one range at most, as in (24", A1)`,
    );
  }
  const rules = parts.filter((part) => !ATTACKS.test(part) && !RANGE.test(part));
  const stray = rules.find(
    (rule) => /^[\d.]+\W*$/.test(rule) || listsWeapons(`(${rule.replaceAll(' ', ',')})`),
  );
  if (stray !== undefined) {
    throw new Misread(`expected a range in whole inches such as 24", attacks or a rule, not ${quote(stray)}`);
  }
  return {
    name,
    ...(count !== undefined && count !== 1 && { count }),
    ...(range && { range }),
    attacks,
    ...(rules.length > 0 && { rules: rules.map((rule) => writeRule(readRule(rule))) }),
  };
}

/** Splits at the commas outside brackets. */
function splitEntries(text: string): string[] {
  const entries: string[] = [];
  let [depth, start] = [0, 0];
  for (let at = 0; at < text.length && depth >= 0; at++) {
    if (text[at] === '(') depth += 1;
    if (text[at] === ')') depth -= 1;
    if (text[at] !== ',' || depth > 0) continue;
    entries.push(text.slice(start, at));
    start = at + 1;
  }
  if (depth !== 0) {
    throw new Misread(
      `expected ${depth > 0 ? 'a closing ) in' : 'an opening ( in'} ${quote(text.slice(start).trim())}`,
    );
  }
  return [...entries, text.slice(start)]
    .map((entry) => entry.trim())
    .filter((entry) => entry !== '' && entry !== '-');
}

/** Splits off the brackets that end an entry. Earlier ones belong to its name. */
function splitBrackets(entry: string): { name: string; inner?: string } {
  if (!entry.endsWith(')')) return { name: entry };
  let depth = 0;
  for (let at = entry.length - 1; at >= 0; at--) {
    if (entry[at] === ')') depth += 1;
    if (entry[at] === '(' && --depth === 0) {
      return { name: entry.slice(0, at).trim(), inner: entry.slice(at + 1, -1).trim() };
    }
  }
  return { name: entry };
}
