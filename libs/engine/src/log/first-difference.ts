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
  if (Array.isArray(recorded) && Array.isArray(expected)) {
    for (let index = 0; index < expected.length; index++) {
      const inner = firstDifference(recorded[index], expected[index], options);
      if (inner) return { ...inner, path: [index, ...inner.path] };
    }
    const { length } = expected;
    return recorded.length > length
      ? { path: [String(length)], recorded: recorded[length], expected: undefined }
      : undefined;
  }
  let shared = 0;
  for (const key in expected) {
    const field = recorded[key];
    const wanted = expected[key];
    // No plain object inherits a text or a number.
    if (field === wanted && (typeof field === 'string' || typeof field === 'number')) {
      shared += 1;
      continue;
    }
    const isShared = Object.hasOwn(recorded, key);
    if (isShared) shared += 1;
    const inner = firstDifference(isShared ? field : undefined, wanted, options);
    if (inner) return { ...inner, path: [key, ...inner.path] };
  }
  if (options?.mayHaveMore) return undefined;
  const keys = Object.keys(recorded);
  const extra = keys.length > shared ? keys.find((key) => !Object.hasOwn(expected, key)) : undefined;
  return extra === undefined ? undefined : { path: [extra], recorded: recorded[extra], expected: undefined };
}

function isNested(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null;
}
