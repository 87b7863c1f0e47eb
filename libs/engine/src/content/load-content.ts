import { checkShape, compareText, Refusal, shorten, suggestName } from '../rules';
import type { ContentFormat, ContentPlace, ContentReport, Definitions, Ruleset, ShippedWith } from '../rules';
import { contentFilesOf } from './content-files';
import type { ContentProblem, Severity } from './content-problem';
import { pinContent } from './pinned-content';
import type { PinnedContent } from './pinned-content';
import { readContentFile } from './read-content-file';
import type { ContentFile, WrittenEntry } from './read-content-file';

type Layers = readonly (readonly ContentFile[])[];
type Report = (problem: ContentProblem) => void;

export interface LoadedContent {
  /** Absent when any problem is an error. */
  readonly content: PinnedContent | undefined;
  readonly problems: readonly ContentProblem[];
}

export function contentFileName(path: string): string {
  return (path.split(/[\\/]/).pop() ?? path).toLowerCase();
}

/** Files that were given by name, each as its JSON or its text. */
export function filesOf(
  content: NonNullable<ShippedWith['content']>,
  folder = '',
): { path: string; body: string }[] {
  return Object.entries(content).map(([name, file]) => ({
    path: folder + name,
    body: typeof file === 'string' ? file : JSON.stringify(file, null, 2),
  }));
}

export function unknownContentFile(path: string, known: Iterable<string>): ContentProblem {
  const message = `this is not a content file${suggestName(contentFileName(path), known)}; it is ignored`;
  return { severity: 'warning', file: path, line: 1, path: '', message };
}

const MAX_PROBLEMS = 10_000;
/** Finding the nearest id means comparing with every one, which is too slow to do for thousands of references. */
const MAX_HINTS = 100;

/** Ends a load that has met `MAX_PROBLEMS`. */
class TooManyProblems extends Error {}

/** Reads layers of files, each laid over the ones before it entry by entry, and reports every problem at once. */
export function loadContent(ruleset: Ruleset, layers: Layers): LoadedContent {
  const problems: ContentProblem[] = [];
  const report = (problem: ContentProblem): void => {
    if (problems.push(problem) < MAX_PROBLEMS) return;
    const message = `reading stops here, after ${MAX_PROBLEMS} problems`;
    problems.unshift({ ...problem, severity: 'error', path: '', message });
    throw new TooManyProblems();
  };
  let definitions: Definitions;
  try {
    definitions = resolveLayers(ruleset.contentFormat, layers, report);
  } catch (error) {
    if (error instanceof TooManyProblems) return { content: undefined, problems };
    throw error;
  }

  problems.sort((a, b) => compareText(a.file, b.file) || a.line - b.line);
  if (problems.some(({ severity }) => severity === 'error')) return { content: undefined, problems };
  const document = { ruleset: ruleset.id, formatVersion: ruleset.contentFormat.version, definitions };
  const content = pinContent(ruleset, document);
  if (!(content instanceof Refusal)) return { content, problems };
  // Only a fault in the ruleset's `resolve` leads here. No battle with this content would ever verify.
  problems.push({ severity: 'error', file: ruleset.id, line: 1, path: '', message: content.detail });
  return { content: undefined, problems };
}

function resolveLayers(format: ContentFormat, layers: Layers, report: Report): Definitions {
  const files = contentFilesOf(format);
  const catalogue = new Catalogue(Object.keys(format.kinds));
  for (const layer of layers) {
    catalogue.layOver(
      layer.flatMap((file) => {
        const kinds = files.get(contentFileName(file.path));
        if (!kinds) report(unknownContentFile(file.path, files.keys()));
        return kinds ? readContentFile(file, kinds, report) : [];
      }),
    );
  }
  return format.resolve(catalogue.definitions(), catalogue.reportingTo(report));
}

interface CheckedEntry {
  readonly id: string | number;
  readonly value: Readonly<Record<string, unknown>>;
  readonly written: WrittenEntry;
}

/** The entries read so far, by kind and id. */
class Catalogue {
  private readonly entries: Map<string, Map<string, CheckedEntry>>;
  /** References to these get no warning on top of the error that the entry has already. */
  private readonly brokenIds = new Set<string>();

  constructor(kinds: readonly string[]) {
    this.entries = new Map(kinds.map((kind) => [kind, new Map<string, CheckedEntry>()]));
  }

  layOver(layer: readonly WrittenEntry[]): void {
    const inLayer = new Map<string, WrittenEntry>();
    for (const written of layer) {
      const { kind } = written;
      const key = keyOf(fieldOf(written.value, kind.idField));
      const twin = key === '' ? undefined : inLayer.get(`${kind.name}/${key}`);
      if (twin) {
        written.note('error', [kind.idField], `"${shorten(key)}" is defined already, at ${twin.where}`);
      } else inLayer.set(`${kind.name}/${key}`, written);

      const entries = this.entries.get(kind.name);
      const checked = checkShape(kind.entry, withInherited(written, entries?.get(key)));
      if (checked.ok) {
        const value = checked.value as CheckedEntry['value'];
        entries?.set(key, { id: value[kind.idField] as string | number, value, written });
      } else {
        this.brokenIds.add(key);
        for (const { path, message } of checked.problems) written.note('error', path, message);
      }
    }
  }

  definitions(): Definitions {
    const byId = ({ id: a }: CheckedEntry, { id: b }: CheckedEntry): number =>
      typeof a === 'number' && typeof b === 'number' ? a - b : compareText(keyOf(a), keyOf(b));
    return Object.fromEntries(
      [...this.entries].map(([kind, entries]) => [
        kind,
        [...entries.values()].sort(byId).map(({ value }) => value),
      ]),
    );
  }

  reportingTo(report: Report): ContentReport {
    let hints = 0;
    const note = (severity: Severity, place: ContentPlace, message: string): void => {
      const entry = this.entries.get(place.kind)?.get(keyOf(place.id));
      if (entry) entry.written.note(severity, place.path, message);
      else report({ severity, file: place.kind, line: 1, path: '', message });
    };
    return {
      error: (place, message) => note('error', place, message),
      warn: (place, message) => note('warning', place, message),
      warnUndefined: (place, { noun, id, known, consequence }) => {
        if (this.brokenIds.has(keyOf(id))) return;
        const hint = hints++ < MAX_HINTS ? suggestName(id, known) : '';
        note('warning', place, `names the undefined ${noun} "${id}"${hint}; ${consequence}`);
      },
    };
  }
}

function keyOf(id: unknown): string {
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
