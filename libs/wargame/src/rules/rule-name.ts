import { isStorable } from '@skald/engine/rules';
import { z } from 'zod';
import { WARGAME_LIMITS } from '../limits';

export const nameSchema = z
  .string()
  .min(1)
  .max(WARGAME_LIMITS.nameLength)
  .refine((name) => isStorable(name) && !/\p{Cc}/u.test(name), 'must not hold control characters');

/** A rule as lists write it: `Fast`, `Tough(3)`, `2x Fear(1)`, `Rending in Melee`. */
export interface WrittenRule {
  readonly name: string;
  readonly rating: number | undefined;
  /** How many models have it; all of them when absent. */
  readonly count: number | undefined;
}

export const writtenRuleSchema = nameSchema
  .refine(
    (text) => (readRule(text).rating ?? 0) <= WARGAME_LIMITS.rating,
    `must have a rating of at most ${WARGAME_LIMITS.rating}`,
  )
  .describe(
    'A rule as lists write it, with any rating in brackets. On a unit, a leading `2x ` puts it on two models',
  )
  .meta({ id: 'WargameWrittenRule' });

const RATING = /\( ?\+?(\d+) ?\)/;

/** Splits `3x Rifle` into its count and the rest. */
export function readCount(text: string): { count: number | undefined; rest: string } {
  const match = /^(\d+)(?:x |X | x | ?× ?)/.exec(text);
  return { count: match ? Number(match[1]) : undefined, rest: text.slice(match?.[0].length).trim() };
}

export function readRule(text: string): WrittenRule {
  const { count, rest } = readCount(text.trim());
  const rating = RATING.exec(rest)?.[1];
  return { name: rest.replace(RATING, '').trim(), rating: rating ? Number(rating) : undefined, count };
}

export function writeRule({ name, rating, count }: WrittenRule): string {
  return `${count === undefined ? '' : `${count}x `}${name}${rating === undefined ? '' : `(${rating})`}`;
}

/** The form in which names are matched: whole, whatever their case, spaces and hyphens, with `&` as "and". */
export function nameKey(name: string): string {
  return name
    .normalize('NFKC')
    .toLowerCase()
    .replaceAll('&', 'and')
    .replace(/[\s\p{Pd}]/gu, '');
}
