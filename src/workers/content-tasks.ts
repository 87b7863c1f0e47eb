import {
  countJsonValues,
  filesOf,
  isObject,
  loadOverlay,
  pinContent,
  Refusal,
  sha256,
  shorten,
} from '@skald/engine';
import type {
  ContentDocument,
  ContentProblem,
  Layers,
  PinnedContent,
  Ruleset,
  Scenario,
} from '@skald/engine';
import {
  fingerprintOf,
  MAX_VALUES,
  parseBody,
  requireStorableBody,
  tooManyValues,
} from '../requests/json-body';

const ENTRIES_IN_PIECE = 200;
/** With these, an answer always fits an append. */
const MAX_PROBLEMS = 250;
const MAX_PROBLEM_LENGTH = 300;

type Files = Record<string, object | string>;

export interface Upload {
  readonly fingerprint: string;
  /** The body with each file emptied, which is enough to check its shape. */
  readonly outline: unknown;
  readonly files: readonly { path: string; body: string }[];
}

export function readUpload(_: unknown, bytes: Uint8Array): Upload {
  const body = requireStorableBody(parseBody(bytes));
  const fingerprint = fingerprintOf(body);
  const { files } = (body ?? {}) as { files?: unknown };
  if (!isObject(files)) {
    return { fingerprint, outline: body, files: [] };
  }
  const emptied = Object.fromEntries(Object.keys(files).map((name) => [name, '']));
  return { fingerprint, outline: { ...(body as object), files: emptied }, files: filesOf(files as Files) };
}

export interface LoadedUpload {
  /** Absent when any problem is an error. Errors then come first. */
  readonly content?: Pick<PinnedContent, 'hash' | 'text'>;
  readonly problems: ContentProblem[];
}

/** Lays an upload over the server's own files, whose own warnings are left out. */
export function loadUpload(
  { ruleset }: { ruleset: Ruleset },
  given: {
    layers: Layers;
    files: Upload['files'];
    scenarios: readonly Scenario[];
  },
): LoadedUpload {
  const { layers, files, scenarios } = given;
  // A file that was sent as text is one value to the body's own limit.
  const values = files.reduce((sum, { body }) => sum + countJsonValues(body), 0);
  if (values > MAX_VALUES) throw tooManyValues('the files');
  const { content, problems, scenarioProblem } = loadOverlay(ruleset, layers, files);
  if (!content) {
    const isWarning = ({ severity }: ContentProblem): number => Number(severity === 'warning');
    return { problems: shortened(problems.toSorted((a, b) => isWarning(a) - isWarning(b))) };
  }
  return {
    content: { hash: content.hash, text: content.text },
    problems: shortened([...problems, ...scenarios.flatMap((scenario) => scenarioProblem(scenario) ?? [])]),
  };
}

function shortened(problems: readonly ContentProblem[]): ContentProblem[] {
  return problems.slice(0, MAX_PROBLEMS).map((problem) => ({
    ...problem,
    path: shorten(problem.path, MAX_PROBLEM_LENGTH),
    message: shorten(problem.message, MAX_PROBLEM_LENGTH),
  }));
}

/** The definitions of each kind, as JSON arrays that are each quick to parse. */
export type DefinitionPieces = (readonly [kind: string, pieces: string[]])[];

/** Checks content that has come from the store. */
export function checkStored(
  { ruleset }: { ruleset: Ruleset },
  { hash, text }: Pick<PinnedContent, 'hash' | 'text'>,
): DefinitionPieces | Pick<Refusal, 'code' | 'detail'> {
  const tampered = (cause: string): Refusal => new Refusal('log-tampered', `the content ${hash} ${cause}`);
  if (sha256(text) !== hash) return tampered('was changed in the store');
  let content: PinnedContent | Refusal;
  try {
    content = pinContent(ruleset, JSON.parse(text) as ContentDocument, hash);
  } catch {
    return tampered('is not JSON');
  }
  if (content instanceof Refusal) {
    // It is whole, so it is no sign of tampering.
    return new Refusal(
      'unknown-rules',
      `${content.detail}; a newer version of Skald may have stored it, or the ruleset has a new field that needs a default`,
    );
  }
  return Object.entries(content.definitions).map(([kind, entries]) => [
    kind,
    Array.from({ length: Math.ceil(entries.length / ENTRIES_IN_PIECE) }, (_, i) =>
      JSON.stringify(entries.slice(i * ENTRIES_IN_PIECE, (i + 1) * ENTRIES_IN_PIECE)),
    ),
  ]);
}
