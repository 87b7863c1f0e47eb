import { closest, distance } from 'fastest-levenshtein';
import { z } from 'zod';
import { LIMITS } from './limits';

export const PRINTABLE_ASCII = /^[\x20-\x7e]+$/;

/** An id that a client chose. It may be `__proto__`, so never use one as the key of a plain object. */
export const idSchema = z
  .string()
  .max(LIMITS.idLength)
  .regex(PRINTABLE_ASCII, 'must be one or more printable ASCII characters');

/** It names a folder of content too, so it is none of the folders that have another use. */
export const rulesetIdSchema = z
  .string()
  .regex(
    /^[a-z][a-z0-9-]{0,63}$/,
    'must be up to 64 lower-case letters, digits and hyphens, starting with a letter',
  )
  .refine((id) => !['scenarios', 'schemas', 'icons'].includes(id), 'is a name that Skald uses itself');

/** Whether every store can keep this text as it is: it has no NUL and no lone surrogate. */
export function isStorable(text: string): boolean {
  return !/[\0\p{Surrogate}]/u.test(text);
}

/** Spells out the characters that could break a line, drive a terminal or reverse the text after them. */
export function printable(text: string): string {
  return text.replace(
    /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** For quoting text of any length in a message. By default any id stays whole. */
export function shorten(text: string, length: number = LIMITS.idLength): string {
  return text.length > length ? `${text.slice(0, length).replace(/\p{Surrogate}$/u, '')}…` : text;
}

/** Orders by UTF-16 code unit, which is the same in every locale. */
export function compareText(a: string, b: string): number {
  if (a === b) return 0;
  return a < b ? -1 : 1;
}

/** A hint to end a message with, such as ` (did you mean "goblin"?)`. Empty when there are no names. */
export function suggestName(name: string, known: Iterable<string>): string {
  const names = new Map([...known].map((written) => [written.toLowerCase(), written]));
  if (names.size === 0) return '';
  const wanted = name.slice(0, LIMITS.idLength).toLowerCase();
  const nearest = closest(wanted, [...names.keys()]);
  const isTypo = distance(wanted, nearest) <= Math.max(2, wanted.length / 3);
  const written = names.get(nearest) ?? nearest;
  return isTypo ? ` (did you mean "${written}"?)` : ` (the nearest is "${written}")`;
}

/** `plural(2, 'turn')` is "2 turns". */
export function plural(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}
