import { compareText, Refusal, suggestName } from '../rules';
import type { Definitions, Ruleset, Scenario, ShippedWith } from '../rules';
import { Catalogue } from './catalogue';
import { contentFilesOf } from './content-files';
import { fileProblem } from './content-problem';
import type { ContentProblem, ProblemListener } from './content-problem';
import { messageOf, resolveEntries } from './findings';
import type { Finding } from './findings';
import { MANIFEST_FILE, standsAlone } from './manifest';
import { Overlay } from './overlay';
import { pinContent } from './pinned-content';
import type { PinnedContent } from './pinned-content';
import { readContentFile } from './read-content-file';
import type { ContentFile } from './read-content-file';

/** Sets of files, of which each lies over those before it. */
export type Layers = readonly (readonly ContentFile[])[];

export interface LoadedContent {
  /** Absent when any problem is an error. */
  readonly content: PinnedContent | undefined;
  readonly problems: readonly ContentProblem[];
  /** The lowest layer that was used: the last that stands alone, or else the first. */
  readonly firstLayer: number;
  /** A warning at the user's entry that stops a scenario of the base from being played, if one does. */
  readonly scenarioProblem: (scenario: Scenario) => ContentProblem | undefined;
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
  return fileProblem('warning', path, message);
}

const MAX_PROBLEMS = 10_000;
/** Finding the nearest id means comparing with every one, which is too slow to do for thousands of references. */
const MAX_HINTS = 100;

/** Ends a load that has met `MAX_PROBLEMS`. */
class TooManyProblems extends Error {}

/** The layers at the bottom, which whoever gave the others cannot edit. */
interface Base {
  readonly layers: number;
  /** Whether the problems that it has by itself are reported. */
  readonly isReported: boolean;
}

/**
 * Reads layers of files, each laid over the ones before it entry by entry, and reports every problem at once. The
 * first is the game's own: a problem that the others cause in it is reported in them.
 */
export function loadContent(ruleset: Ruleset, layers: Layers): LoadedContent {
  return load(ruleset, layers, { layers: 1, isReported: true });
}

/** Lays files over layers that are known to load, and reports only the problems that the files cause. */
export function loadOverlay(ruleset: Ruleset, base: Layers, files: readonly ContentFile[]): LoadedContent {
  return load(ruleset, [...base, files], { layers: base.length, isReported: false });
}

function load(ruleset: Ruleset, layers: Layers, base: Base): LoadedContent {
  const problems: ContentProblem[] = [];
  const report = (problem: ContentProblem): void => {
    if (problems.push(problem) < MAX_PROBLEMS) return;
    const message = `reading stops here, after ${MAX_PROBLEMS} problems`;
    problems.unshift({ ...problem, severity: 'error', path: '', message });
    throw new TooManyProblems();
  };
  const reportIn = (layer: number): ProblemListener =>
    layer >= base.layers || base.isReported ? report : () => undefined;
  let firstLayer = 0;
  const failed = (): LoadedContent => ({
    content: undefined,
    problems,
    firstLayer,
    scenarioProblem: () => undefined,
  });

  let overlay: Overlay;
  let definitions: Definitions;
  try {
    const files = contentFilesOf(ruleset.contentFormat);
    const isManifest = ({ path }: ContentFile): boolean =>
      contentFileName(path) === MANIFEST_FILE && !files.has(MANIFEST_FILE);
    firstLayer = Math.max(
      0,
      layers.findLastIndex((layer, i) => standsAlone(layer.filter(isManifest), reportIn(i))),
    );
    const catalogue = new Catalogue();
    let baseEntries = new Map(catalogue.entries);
    for (const [i, layer] of [...layers.entries()].slice(firstLayer)) {
      catalogue.layOver(
        layer.map((file) => {
          const kinds = files.get(contentFileName(file.path));
          if (!kinds && !isManifest(file)) {
            reportIn(i)(unknownContentFile(file.path, [...files.keys(), MANIFEST_FILE]));
          }
          return kinds ? readContentFile(file, kinds, reportIn(i)) : [];
        }),
      );
      if (i === base.layers - 1) baseEntries = new Map(catalogue.entries);
    }
    overlay = new Overlay(ruleset, baseEntries, catalogue.entries);
    definitions = resolve(ruleset, catalogue, overlay, report);
  } catch (error) {
    if (error instanceof TooManyProblems) return failed();
    throw error;
  }

  problems.sort((a, b) => compareText(a.file, b.file) || a.line - b.line);
  if (problems.some(({ severity }) => severity === 'error')) return failed();
  const document = { ruleset: ruleset.id, formatVersion: ruleset.contentFormat.version, definitions };
  const content = pinContent(ruleset, document);
  if (content instanceof Refusal) {
    // Only a fault in the ruleset's `resolve` leads here. No battle with this content would ever verify.
    problems.push(fileProblem('error', ruleset.id, content.detail));
    return failed();
  }
  const scenarioProblem: LoadedContent['scenarioProblem'] = (scenario) =>
    firstLayer < base.layers ? overlay.scenarioProblem(scenario, content.compiled) : undefined;
  return { content, problems, firstLayer, scenarioProblem };
}

function resolve(
  ruleset: Ruleset,
  catalogue: Catalogue,
  overlay: Overlay,
  report: ProblemListener,
): Definitions {
  let hints = 0;
  const reportInPlace = (finding: Finding): void => {
    const { severity, place, entry, cause } = finding;
    const message = messageOf(finding, typeof cause !== 'string' && hints++ < MAX_HINTS);
    if (entry) entry.written.note(severity, place.path, message);
    else report(fileProblem(severity, place.kind, message));
  };
  const inBase: Finding[] = [];
  const definitions = resolveEntries(ruleset.contentFormat, catalogue.entries, (finding) => {
    if (typeof finding.cause !== 'string' && catalogue.mayBeBroken(finding.cause.id)) return;
    if (overlay.isInBase(finding.entry)) inBase.push(finding);
    else reportInPlace(finding);
  });
  for (const finding of inBase) {
    if (finding.entry && overlay.causes(finding)) {
      const problem = overlay.problemOf(finding, finding.entry, definitions);
      if (problem) report(problem);
    } else reportInPlace(finding);
  }
  return definitions;
}
