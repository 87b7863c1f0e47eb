import { firstDifference } from '../log/first-difference';
import { compareText, formatPath } from '../rules';
import type { Definitions, Path } from '../rules';
import { isObject } from './is-object';

/** A value that one side lacks is undefined. */
export interface FieldChange {
  /** Such as `effects[0].dice`. */
  readonly path: string;
  readonly before: unknown;
  readonly after: unknown;
}

export interface EntryChange {
  readonly kind: string;
  readonly id: string;
  /** Undefined for an entry that was added. */
  readonly before: Entry | undefined;
  /** Undefined for an entry that was removed. */
  readonly after: Entry | undefined;
  /** Empty unless both sides have the entry. */
  readonly fields: readonly FieldChange[];
}

type Entry = Readonly<Record<string, unknown>>;

/** The entries that differ between two contents of one ruleset, kind by kind and in the order of their ids. */
export function compareContents(
  kinds: readonly { readonly name: string; readonly idField: string }[],
  before: Definitions,
  after: Definitions,
): EntryChange[] {
  return kinds.flatMap(({ name: kind, idField }) => {
    const byId = (definitions: Definitions): Map<string, Entry> =>
      new Map(((definitions[kind] ?? []) as Entry[]).map((entry) => [String(entry[idField]), entry]));
    const [was, now] = [byId(before), byId(after)];
    return [...new Set([...was.keys(), ...now.keys()])].sort(compareText).flatMap((id) => {
      const sides = { before: was.get(id), after: now.get(id) };
      if (!sides.before || !sides.after) return { kind, id, ...sides, fields: [] };
      const fields = changesIn(sides.before, sides.after, []);
      return fields.length > 0 ? { kind, id, ...sides, fields } : [];
    });
  });
}

function changesIn(before: unknown, after: unknown, path: Path): FieldChange[] {
  if (!firstDifference(before, after)) return [];
  if (Array.isArray(before) && Array.isArray(after) && before.length === after.length) {
    return before.flatMap((item, index) => changesIn(item, after[index], [...path, index]));
  }
  // A list that grew or shrank is given whole, since its items may have moved.
  if (!isObject(before) || !isObject(after)) return [{ path: formatPath(path), before, after }];
  const [was, now] = [new Map(Object.entries(before)), new Map(Object.entries(after))];
  return [...new Set([...was.keys(), ...now.keys()])].flatMap((key) =>
    changesIn(was.get(key), now.get(key), [...path, key]),
  );
}
