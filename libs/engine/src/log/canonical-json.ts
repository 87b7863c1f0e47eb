import { primitives } from '#crypto';
import { configure } from 'safe-stable-stringify';

// With keys in code-unit order and ECMAScript's own numbers and escapes, this is RFC 8785. A test holds it to
// the RFC's reference implementation.
const stringify = configure({ deterministic: true, strict: true });

export function canonicalJson(value: object): string {
  // What was parsed from the log is in order already, and the built-in takes half the time.
  return isInOrder(value) ? JSON.stringify(value) : stringify(value);
}

function isInOrder(value: unknown): boolean {
  if (typeof value === 'string' || typeof value === 'boolean' || value === null) return true;
  if (typeof value !== 'object') return Number.isFinite(value);
  if (Array.isArray(value)) return value.every(isInOrder);
  let previous = '';
  for (const key in value) {
    if (key < previous || !isInOrder(value[key as keyof object])) return false;
    previous = key;
  }
  return true;
}

/** The hex SHA-256 of a text's UTF-8 bytes. */
export function sha256(text: string): string {
  return primitives.sha256(text);
}
