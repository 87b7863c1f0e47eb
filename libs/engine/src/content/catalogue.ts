import { checkShape, compareText, shorten } from '../rules';
import type { ContentFormat, Definitions } from '../rules';
import type { WrittenEntry } from './read-content-file';

export interface CheckedEntry {
  /** Its kind and its id. */
  readonly key: string;
  readonly id: string | number;
  readonly value: Readonly<Record<string, unknown>>;
  readonly written: WrittenEntry;
}

/** The entries read so far, by kind and id. */
export class Catalogue {
  readonly entries = new Map<string, CheckedEntry>();
  private readonly brokenIds = new Set<string>();
  private lacksAFile = false;

  /** Takes the entries of each file in a layer, or undefined for one that could not be read. */
  layOver(files: readonly (readonly WrittenEntry[] | undefined)[]): void {
    this.lacksAFile ||= files.includes(undefined);
    const inLayer = new Map<string, WrittenEntry>();
    for (const written of files.flatMap((entries) => entries ?? [])) {
      const { kind } = written;
      const id = idOf(fieldOf(written.value, kind.idField));
      const key = entryKey(kind.name, id);
      const twin = id === '' ? undefined : inLayer.get(key);
      if (twin) {
        const { file, line } = twin.start;
        written.note('error', [kind.idField], `"${shorten(id)}" is defined already, at ${file}:${line}`);
      } else inLayer.set(key, written);

      const checked = checkShape(kind.entry, withInherited(written, this.entries.get(key)));
      if (checked.ok) {
        const value = checked.value as CheckedEntry['value'];
        this.entries.set(key, { key, id: value[kind.idField] as string | number, value, written });
      } else {
        this.brokenIds.add(id);
        for (const { path, message } of checked.problems) written.note('error', path, message);
      }
    }
  }

  /** References to such an id get no warning on top of the error in its entry, or in the file that may define it. */
  mayBeBroken(id: string): boolean {
    return this.lacksAFile || this.brokenIds.has(idOf(id));
  }
}

export function entryKey(kind: string, id: unknown): string {
  return `${kind}/${idOf(id)}`;
}

export function definitionsOf(
  format: ContentFormat,
  entries: ReadonlyMap<string, CheckedEntry>,
): Definitions {
  const byId = ({ id: a }: CheckedEntry, { id: b }: CheckedEntry): number =>
    typeof a === 'number' && typeof b === 'number' ? a - b : compareText(idOf(a), idOf(b));
  const all = [...entries.values()];
  return Object.fromEntries(
    Object.keys(format.kinds).map((kind) => [
      kind,
      all
        .filter(({ written }) => written.kind.name === kind)
        .sort(byId)
        .map(({ value }) => value),
    ]),
  );
}

/** The entry as it is in definitions that have been resolved, unless it was left out. */
export function resolvedEntry(definitions: Definitions, { id, written }: CheckedEntry): object | undefined {
  const { name, idField } = written.kind;
  return definitions[name]?.find((entry) => fieldOf(entry, idField) === id);
}

function idOf(id: unknown): string {
  return typeof id === 'string' || typeof id === 'number' ? String(id).toLowerCase() : '';
}

function fieldOf(value: unknown, field: string): unknown {
  return typeof value === 'object' && value !== null ? (value as Record<string, unknown>)[field] : undefined;
}

function withInherited({ kind, value }: WrittenEntry, replaced: CheckedEntry | undefined): unknown {
  if (!replaced || !kind.inherited) return value;
  const inherited = Object.entries(replaced.value).filter(([field]) => kind.inherited?.includes(field));
  return { ...Object.fromEntries(inherited), ...(value as object) };
}
