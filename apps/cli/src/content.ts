import { formatContentProblem } from '@skald/engine';
import type { PinnedContent, Rulesets } from '@skald/engine';
import { requireGameContent } from '@skald/server/offline';
import type { FolderSource, GameContent } from '@skald/server/offline';
import type { ContentOption, RulebookOption } from './flags';
import { complain, Refused } from './terminal';

/** The content that a server would have, with any more folders laid over it. Warnings go to standard error. */
export function contentFrom(
  rulesets: Rulesets,
  { content = process.env.SKALD_CONTENT }: ContentOption,
  ...more: FolderSource[]
): GameContent {
  const game = requireGameContent(rulesets, [content?.trim() || undefined, ...more]);
  for (const warning of game.problems) complain(formatContentProblem(warning));
  return game;
}

/** One ruleset's content, as `--content` and `--rulebook` choose it. */
export function chosenContent(
  rulesets: Rulesets,
  rulesetId: string,
  options: ContentOption & RulebookOption,
): PinnedContent {
  return contentIn(contentFrom(rulesets, options), rulesetId, options.rulebook);
}

/** A ruleset's rulebook, or else its default content. */
export function contentIn(
  { contents, rulebooks }: GameContent,
  rulesetId: string,
  rulebook: string | undefined,
): PinnedContent {
  const content = rulebook === undefined ? contents.get(rulesetId) : rulebooks.contentOf(rulesetId, rulebook);
  if (!content) throw new Refused(`there is no ruleset "${rulesetId}"; load it with --ruleset`);
  return content;
}

/** The hash of a ruleset's default content, or of one of its rulebooks. */
export interface ContentHash {
  readonly ruleset: string;
  readonly rulebook?: string | undefined;
  readonly contentHash: string;
}

export function describeHash({ ruleset, rulebook, contentHash }: ContentHash): string {
  return `${ruleset} ${contentHash}${rulebook === undefined ? '' : ` (rulebook ${rulebook})`}`;
}
