import { hash } from 'node:crypto';
import { configure } from 'safe-stable-stringify';

// With keys in code-unit order and ECMAScript's own numbers and escapes, this is RFC 8785. A test holds it to
// the RFC's reference implementation.
const stringify = configure({ deterministic: true, strict: true });

export function canonicalJson(value: object): string {
  return stringify(value);
}

/** The hex SHA-256 of a text's UTF-8 bytes. */
export function sha256(text: string): string {
  return hash('sha256', text);
}
