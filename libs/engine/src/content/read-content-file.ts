import { formatPath, JsonSource } from '../rules';
import type { Path } from '../rules';
import { contentFileSchema } from './content-files';
import type { NamedKind } from './content-files';
import { fileProblem } from './content-problem';
import type { ContentProblem, ProblemListener, Severity } from './content-problem';
import { decodeText } from './decode-text';
import { ForgivingReader } from './forgiving-reader';
import type { JsonSchema, Note } from './forgiving-reader';
import { isObject } from './is-object';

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
  readonly start: Pick<ContentProblem, 'file' | 'line' | 'path'>;
}

interface JsonObject {
  readonly root: Readonly<Record<string, unknown>>;
  readonly note: WrittenEntry['note'];
  readonly lineAt: (path: Path) => number;
}

/** Reads a file forgivingly, guided by its schema. `example` shows what is expected of one that holds no object. */
export function readJsonObject(
  file: ContentFile,
  schema: JsonSchema,
  example: string,
  report: ProblemListener,
): JsonObject | undefined {
  const note: Note = (severity, line, path, message) => {
    report({ severity, file: file.path, line, path: formatPath(path), message });
  };
  const source = sourceOf(file);
  if (!(source instanceof JsonSource) || source.root?.type !== 'object') {
    const { line, message } =
      source instanceof JsonSource ? { line: 1, message: `expected an object: ${example}` } : source;
    note('error', line, [], message);
    return undefined;
  }

  const reader = new ForgivingReader(source, note);
  return {
    root: reader.read(source.root, schema, []) as JsonObject['root'],
    note: (severity, path, message) => note(severity, reader.lineAt(path), path, message),
    lineAt: (path) => reader.lineAt(path),
  };
}

/** A file's JSON, or the first thing that is wrong with its encoding or its syntax. */
export function sourceOf({ body }: ContentFile): JsonSource | { line: number; message: string } {
  const text = typeof body === 'string' ? body : decodeText(body);
  if (typeof text !== 'string') return { line: text.line, message: text.detail };
  const source = new JsonSource(text);
  return source.problem ?? source;
}

/** Undefined when the file cannot be read at all. */
export function readContentFile(
  file: ContentFile,
  kinds: readonly NamedKind[],
  report: ProblemListener,
): WrittenEntry[] | undefined {
  const read = readJsonObject(file, contentFileSchema(kinds), `{ "${kinds[0]?.name ?? ''}": [ … ] }`, report);
  if (!read) return undefined;
  const { root, note, lineAt } = read;
  if (kinds.every(({ name }) => root[name] === undefined)) {
    // Loading nothing from a file that was meant to hold something would be a silent misreading.
    const message = `the file has no ${kinds.map(({ name }) => `"${name}"`).join(' or ')}`;
    report(fileProblem('error', file.path, message));
    return undefined;
  }

  return kinds.flatMap((kind) => {
    const items = itemsOf(kind, root[kind.name]);
    if (!items) {
      note('error', [kind.name], `must be ${kind.mapValueField === undefined ? 'a list' : 'an object'}`);
    }
    return (items ?? []).map(([key, value]): WrittenEntry => {
      const at = (inner: Path): Path => [kind.name, key, ...(kind.mapValueField === undefined ? inner : [])];
      return {
        kind,
        value,
        note: (severity, inner, message) => note(severity, at(inner), message),
        start: { file: file.path, line: lineAt(at([])), path: formatPath(at([])) },
      };
    });
  });
}

function itemsOf(kind: NamedKind, written: unknown): [string | number, unknown][] | undefined {
  const { idField, mapValueField } = kind;
  if (written === undefined) return [];
  if (mapValueField === undefined) return Array.isArray(written) ? [...written.entries()] : undefined;
  if (!isObject(written)) return undefined;
  return Object.entries(written).map(([id, value]) => [id, { [idField]: id, [mapValueField]: value }]);
}
