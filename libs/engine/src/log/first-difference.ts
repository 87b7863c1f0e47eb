import type { Path } from '../rules';

export interface Difference {
  readonly path: Path;
  readonly recorded: unknown;
  readonly expected: unknown;
}

/** Where two JSON values first differ, whatever the order of their keys. With `mayHaveMore`, extra fields are none. */
export function firstDifference(
  recorded: unknown,
  expected: unknown,
  options?: { readonly mayHaveMore: boolean },
): Difference | undefined {
  if (recorded === expected) return undefined;
  if (!isNested(recorded) || !isNested(expected) || Array.isArray(recorded) !== Array.isArray(expected)) {
    return { path: [], recorded, expected };
  }
  const keys = Object.keys(expected);
  for (const key of keys) {
    const inner = firstDifference(
      Object.hasOwn(recorded, key) ? recorded[key] : undefined,
      expected[key],
      options,
    );
    if (inner) return { ...inner, path: [Array.isArray(expected) ? Number(key) : key, ...inner.path] };
  }
  if (options?.mayHaveMore && !Array.isArray(expected)) return undefined;
  const extra = Object.keys(recorded).find((key) => !Object.hasOwn(expected, key));
  return extra === undefined ? undefined : { path: [extra], recorded: recorded[extra], expected: undefined };
}

function isNested(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null;
}
