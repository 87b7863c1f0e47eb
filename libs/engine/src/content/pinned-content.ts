import { z } from 'zod';
import { canonicalJson, sha256 } from '../log/canonical-json';
import { firstDifference } from '../log/first-difference';
import { checkShape, formatPath, Refusal, summariseProblems } from '../rules';
import type { ContentFormat, Definitions, Ruleset } from '../rules';

export const contentDocumentSchema = z
  .strictObject({
    ruleset: z.string(),
    formatVersion: z.int(),
    definitions: z.record(z.string(), z.array(z.looseObject({}))),
  })
  .meta({ id: 'ContentDocument' });

/** Fully resolved content, as it is hashed, stored and exported. */
export interface ContentDocument {
  readonly ruleset: string;
  readonly formatVersion: number;
  readonly definitions: Definitions;
}

/** Content as one version of the rules reads it. */
export interface PinnedContent {
  readonly hash: string;
  /** The canonical JSON that `hash` is of. */
  readonly text: string;
  readonly document: ContentDocument;
  readonly rulesVersion: number;
  /** The document's, with a default for each field and an empty list for each kind that is newer than it. */
  readonly definitions: Definitions;
  /** What the ruleset's functions take. */
  readonly compiled: unknown;
}

/**
 * The one way from a document to content that rules may play, whether it comes from files, a store or an export.
 * Reading it may add to it, since the format grows, but must change nothing that it says.
 */
export function pinContent(
  ruleset: Ruleset,
  source: ContentDocument,
  hash?: string,
): PinnedContent | Refusal {
  const { id, rulesVersion, contentFormat: format } = ruleset;
  try {
    const text = canonicalJson(source);
    const ownHash = sha256(text);
    if (ownHash !== (hash ?? ownHash)) return badContent('is not the one that BattleStarted pins');
    if (source.ruleset !== id) return badContent(`is for ${source.ruleset}, not ${id}`);
    if (source.formatVersion > format.version) {
      return badContent(
        `is in format ${source.formatVersion}, newer than the ${format.version} that ${id} reads`,
      );
    }
    // From the text, so that content fresh from its files and content back from a store cannot differ.
    const document = JSON.parse(text) as ContentDocument;
    const definitions = readDefinitions(format, document.definitions);
    if (definitions instanceof Refusal) return definitions;
    return {
      hash: ownHash,
      text,
      document,
      rulesVersion,
      definitions,
      compiled: format.compile(definitions),
    };
  } catch (error) {
    return badContent(`cannot be used: ${error instanceof Error ? error.message : String(error)}`);
  }
}

/** The same content for another version of its rules. */
export function contentUnder(ruleset: Ruleset, content: PinnedContent): PinnedContent | Refusal {
  return content.rulesVersion === ruleset.rulesVersion ? content : pinContent(ruleset, content.document);
}

function readDefinitions(format: ContentFormat, pinned: Definitions): Definitions | Refusal {
  const lists = Object.entries(format.kinds).map(
    ([name, { entry }]) => [name, z.array(entry).default([])] as const,
  );
  const shape = checkShape(z.strictObject(Object.fromEntries(lists)), pinned);
  if (!shape.ok) return badContent(`is not valid: ${summariseProblems(shape.problems)}`);

  // The rules rely on all that `resolve` does.
  const errors: string[] = [];
  const resolved = format.resolve(shape.value, {
    error: (_, message) => errors.push(message),
    warn: () => undefined,
    warnUndefined: () => undefined,
  });
  const difference = firstDifference(resolved, pinned, { mayHaveMore: true });
  const fault = errors[0] ?? (difference && `reading it changes ${formatPath(difference.path)}`);
  if (fault !== undefined) return badContent(`is not resolved: ${fault}`);
  // Rules may go through an object's keys, so those are in the order of the text.
  return firstDifference(resolved, pinned) ? (JSON.parse(canonicalJson(resolved)) as Definitions) : pinned;
}

function badContent(cause: string): Refusal {
  return new Refusal('bad-content', `the content ${cause}`);
}
