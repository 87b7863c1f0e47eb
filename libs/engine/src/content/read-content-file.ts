import { formatPath, JsonSource } from '../rules';
import type { Path } from '../rules';
import { contentFileSchema } from './content-files';
import type { NamedKind } from './content-files';
import type { ContentProblem, Severity } from './content-problem';
import { decodeText } from './decode-text';
import { ForgivingReader } from './forgiving-reader';
import type { Note } from './forgiving-reader';

export interface ContentFile {
  /** As messages show it. Its last part, in any letter case, says what the file holds. */
  readonly path: string;
  readonly body: Uint8Array | string;
}

/** An entry as its file has it: forgiven, but not yet checked. */
export interface WrittenEntry {
  readonly kind: NamedKind;
  readonly value: unknown;
  /** Notes a problem at a path inside the entry. */
  readonly note: (severity: Severity, path: Path, message: string) => void;
  /** `monsters.json:12` */
  readonly where: string;
}

export function readContentFile(
  file: ContentFile,
  kinds: readonly NamedKind[],
  report: (problem: ContentProblem) => void,
): WrittenEntry[] {
  const note: Note = (severity, line, path, message) => {
    report({ severity, file: file.path, line, path: formatPath(path), message });
  };
  const unreadable = (line: number, message: string): [] => {
    note('error', line, [], message);
    return [];
  };

  const text = typeof file.body === 'string' ? file.body : decodeText(file.body);
  if (typeof text !== 'string') return unreadable(text.line, text.detail);
  const source = new JsonSource(text);
  if (source.problem) return unreadable(source.problem.line, source.problem.message);
  if (source.root?.type !== 'object') {
    return unreadable(1, `expected an object: { "${kinds[0]?.name ?? ''}": [ … ] }`);
  }

  const reader = new ForgivingReader(source, note);
  const root = reader.read(source.root, contentFileSchema(kinds), []) as Record<string, unknown>;
  if (kinds.every(({ name }) => root[name] === undefined)) {
    // Loading nothing from a file that was meant to hold something would be a silent misreading.
    return unreadable(1, `the file has no ${kinds.map(({ name }) => `"${name}"`).join(' or ')}`);
  }

  return kinds.flatMap((kind) => {
    const items = itemsOf(kind, root[kind.name]);
    if (!items) {
      const expected = kind.mapValueField === undefined ? 'a list' : 'an object';
      note('error', reader.lineAt([kind.name]), [kind.name], `must be ${expected}`);
    }
    return (items ?? []).map(([key, value]): WrittenEntry => {
      const at = (inner: Path): Path => [kind.name, key, ...(kind.mapValueField === undefined ? inner : [])];
      return {
        kind,
        value,
        note: (severity, inner, message) => note(severity, reader.lineAt(at(inner)), at(inner), message),
        where: `${file.path}:${reader.lineAt(at([]))}`,
      };
    });
  });
}

function itemsOf(kind: NamedKind, written: unknown): [string | number, unknown][] | undefined {
  const { idField, mapValueField } = kind;
  if (written === undefined) return [];
  if (mapValueField === undefined) return Array.isArray(written) ? [...written.entries()] : undefined;
  if (typeof written !== 'object' || written === null || Array.isArray(written)) return undefined;
  return Object.entries(written).map(([id, value]) => [
    id,
    { [idField]: id, [mapValueField]: value as unknown },
  ]);
}
