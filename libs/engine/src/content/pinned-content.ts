import { z } from 'zod';
import { canonicalJson, sha256 } from '../log/canonical-json';
import { checkShape, Refusal, summariseProblems } from '../rules';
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

export interface PinnedContent {
  readonly hash: string;
  /** The canonical JSON that `hash` is of. */
  readonly text: string;
  readonly document: ContentDocument;
  /** What the ruleset's functions take. */
  readonly compiled: unknown;
}

export function pinContent(ruleset: Ruleset, source: ContentDocument): PinnedContent {
  const { version } = ruleset.contentFormat;
  if (source.ruleset !== ruleset.id || source.formatVersion > version) {
    throw new Error(
      `${source.ruleset} content in format ${source.formatVersion} cannot be read by ${ruleset.id}, format ${version}`,
    );
  }
  const text = canonicalJson(source);
  // Compiled from the text, so that content fresh from its files and content back from a store cannot differ.
  const document = JSON.parse(text) as ContentDocument;
  return {
    hash: sha256(text),
    text,
    document,
    compiled: ruleset.contentFormat.compile(document.definitions),
  };
}

/** Pins content that came from outside, if it has the hash that it should and the loader could have produced it. */
export function pinForeignContent(
  ruleset: Ruleset,
  document: ContentDocument,
  hash: string,
): PinnedContent | Refusal {
  const refuse = (cause: string): Refusal => new Refusal('bad-content', `the content ${cause}`);
  const { kinds } = ruleset.contentFormat;
  try {
    if (sha256(canonicalJson(document)) !== hash) return refuse('is not the one that BattleStarted pins');
    const lists = Object.entries(kinds).map(([name, { entry }]) => [name, z.array(entry)] as const);
    const shape = checkShape(z.strictObject(Object.fromEntries(lists)), document.definitions);
    if (!shape.ok) return refuse(`is not valid: ${summariseProblems(shape.problems)}`);
    return isResolved(ruleset.contentFormat, shape.value, document.definitions)
      ? pinContent(ruleset, document)
      : refuse('is not resolved: it omits a default, or its entries do not agree with each other');
  } catch (error) {
    return refuse(`cannot be used: ${error instanceof Error ? error.message : String(error)}`);
  }
}

/** The rules rely on all that `resolve` does, and resolving what is resolved already changes nothing. */
function isResolved(format: ContentFormat, checked: Definitions, given: Definitions): boolean {
  const errors: string[] = [];
  const resolved = format.resolve(checked, {
    error: (_, message) => errors.push(message),
    warn: () => undefined,
    warnUndefined: () => undefined,
  });
  return errors.length === 0 && canonicalJson(resolved) === canonicalJson(given);
}
