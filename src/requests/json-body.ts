import { canonicalJson, holdsMoreThan, isStorable, sha256, shorten } from '@skald/engine';
import { invalidRequest, Rejection } from './rejection';

const MAX_DEPTH = 32;
/** The work of checking a body goes by its values, and 4 MiB has room for two million. */
export const MAX_VALUES = 250_000;

const utf8 = new TextDecoder('utf-8', { fatal: true });

export function parseBody(bytes: Uint8Array): unknown {
  if (bytes.length === 0) return undefined;
  try {
    return JSON.parse(utf8.decode(bytes));
  } catch (error) {
    const cause = error instanceof SyntaxError ? error.message : 'it is not UTF-8';
    throw new Rejection('invalid', 'malformed-json', `the body is not JSON: ${cause}`);
  }
}

/** Holds a parsed body to what every body must be, whatever it asks for. */
export function requireStorableBody(body: unknown): unknown {
  const path: (string | number)[] = [];
  const message = flawIn(body, path);
  if (message !== undefined) throw invalidRequest([{ path, message }]);
  if (holdsMoreThan(MAX_VALUES, body)) throw tooManyValues('the body');
  return body;
}

/** The same for a body whatever its layout. */
export function fingerprintOf(body: unknown): string {
  return sha256(canonicalJson([body ?? {}])).slice(0, 24);
}

export function tooManyValues(what: string): Rejection {
  return invalidRequest([{ path: [], message: `${what} must hold at most ${MAX_VALUES} JSON values` }]);
}

/** On a flaw, `path` is left pointing at it. */
function flawIn(value: unknown, path: (string | number)[]): string | undefined {
  if (typeof value === 'string') {
    return isStorable(value) ? undefined : 'holds a NUL or half of a surrogate pair';
  }
  if (typeof value === 'number') return Number.isFinite(value) ? undefined : 'is too large a number';
  if (typeof value !== 'object' || value === null) return undefined;
  if (path.length === MAX_DEPTH) return `is nested more than ${MAX_DEPTH} deep`;
  for (const key of Array.isArray(value) ? value.keys() : Object.keys(value)) {
    if (key === '__proto__' || (typeof key === 'string' && !isStorable(key))) {
      return `has a field named ${JSON.stringify(shorten(key))}, which cannot be stored`;
    }
    path.push(key);
    const flaw = flawIn((value as Record<string | number, unknown>)[key], path);
    if (flaw !== undefined) return flaw;
    path.pop();
  }
  return undefined;
}
