import { formatPath } from './shape';

/** Deeper than any game needs. Reaching it usually means that a value holds itself. */
const MAX_DEPTH = 64;

/**
 * What would not come back from JSON as it is, such as "NaN at data.amount". A field that is `undefined` counts as
 * absent. `name` starts the path.
 */
export function flawInJson(value: unknown, name: string): string | undefined {
  const flaw = flawIn(value, 0);
  return flaw && `${flaw.what} at ${formatPath([name, ...flaw.path.slice(0, 8)])}`;
}

interface Flaw {
  readonly what: string;
  readonly path: readonly (string | number)[];
}

/** It walks the whole state after every command, so it allocates nothing until it meets a flaw, and makes no call for a scalar. */
function flawIn(value: unknown, depth: number): Flaw | undefined {
  if (value === null || isScalar(value)) return undefined;
  if (typeof value === 'number' || value === undefined) return here(String(value));
  if (typeof value !== 'object') return here(`a ${typeof value}`);
  if (depth === MAX_DEPTH) return here('a value that holds itself');
  if (Array.isArray(value)) {
    for (let index = 0; index < value.length; index++) {
      const item: unknown = value[index];
      const flaw = isScalar(item) ? undefined : flawIn(item, depth + 1);
      if (flaw) return under(index, flaw);
    }
    return undefined;
  }
  if (!isPlain(value)) return here(`a ${value.constructor.name}`);
  for (const key in value) {
    const field: unknown = value[key as keyof object];
    const flaw = field === undefined || isScalar(field) ? undefined : flawIn(field, depth + 1);
    if (flaw) return under(key, flaw);
  }
  return undefined;
}

function isScalar(value: unknown): boolean {
  if (typeof value === 'number') return Number.isFinite(value);
  return typeof value === 'string' || typeof value === 'boolean' || value === null;
}

const here = (what: string): Flaw => ({ what, path: [] });
const under = (key: string | number, { what, path }: Flaw): Flaw => ({ what, path: [key, ...path] });

/** Not by identity with `Object.prototype` alone, since a test runner's sandbox has one of its own. */
function isPlain(value: object): boolean {
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null || Object.getPrototypeOf(prototype) === null;
}

/** A copy of plain JSON, just as the log would give it back: its keys in order, and no `undefined` or `-0`. */
export function asStored<Value>(value: Value): Value {
  return copy(value, true) as Value;
}

/** A copy of plain JSON. It takes a fraction of the time of `structuredClone`. */
export function copyOf<Value>(value: Value): Value {
  return copy(value, false) as Value;
}

function copy(value: unknown, sorts: boolean): unknown {
  if (typeof value !== 'object' || value === null) return value === 0 ? 0 : value;
  if (Array.isArray(value)) return value.map((item) => copy(item, sorts));
  const fields = value as Record<string, unknown>;
  const keys = sorts ? sortedKeys(fields) : Object.keys(fields);
  // Assigning to that one would set the prototype.
  if (keys.includes('__proto__')) {
    return Object.fromEntries(keys.map((key) => [key, copy(fields[key], sorts)]));
  }
  const copied: Record<string, unknown> = {};
  for (const key of keys) {
    const field = fields[key];
    if (field !== undefined) copied[key] = copy(field, sorts);
  }
  return copied;
}

/** By UTF-16 code unit. For the few keys of most objects, inserting each takes a fraction of the time of `sort`. */
function sortedKeys(fields: object): string[] {
  const keys = Object.keys(fields);
  if (keys.length > 32) return keys.sort();
  for (let next = 1; next < keys.length; next++) {
    const key = keys[next] ?? '';
    let at = next;
    for (; at > 0 && (keys[at - 1] ?? '') > key; at--) keys[at] = keys[at - 1] ?? '';
    keys[at] = key;
  }
  return keys;
}

export function deepFreeze<Value>(value: Value): Value {
  if (typeof value === 'object' && value !== null && !Object.isFrozen(value)) {
    Object.values(Object.freeze(value)).forEach(deepFreeze);
  }
  return value;
}
