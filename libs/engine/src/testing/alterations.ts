import type { Path } from '../rules';

/** The path of every value inside a JSON value, containers too. */
export function pathsIn(value: unknown, path: Path = []): Path[] {
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) => {
    const here = [...path, Array.isArray(value) ? Number(key) : key];
    return [here, ...pathsIn(inner, here)];
  });
}

export const ALTERATIONS = ['change', 'remove', 'add'] as const;

/** A copy of a JSON value with the smallest possible difference at `path`. */
export function altered<Value>(original: Value, path: Path, how: (typeof ALTERATIONS)[number]): Value {
  const copy = JSON.parse(JSON.stringify(original));
  const parent = path.slice(0, -1).reduce((value, key) => value[key], copy);
  const key = path.at(-1)!;
  if (how === 'change') parent[key] = nudged(parent[key]);
  else if (Array.isArray(parent)) {
    parent.splice(Number(key), 1, ...(how === 'add' ? [parent[Number(key)], parent[Number(key)]] : []));
  } else if (how === 'add') parent.extra = parent[key];
  else delete parent[key];
  return copy;
}

function nudged(value: unknown): unknown {
  if (typeof value === 'number') return value + 1;
  if (typeof value === 'string') return value.slice(0, -1) + (value.endsWith('0') ? '1' : '0');
  if (typeof value === 'boolean') return !value;
  return value === null ? 0 : null;
}
