import { formatContentProblem } from '@skald/engine';
import type { Rulesets } from '@skald/engine';
import { requireGameContent } from '@skald/server/offline';
import type { GameContent } from '@skald/server/offline';
import type { ContentOption } from './flags';
import { complain } from './terminal';

/** The content that a server would have, with any more folders laid over it. Warnings go to standard error. */
export function contentFrom(
  rulesets: Rulesets,
  { content = process.env.SKALD_CONTENT }: ContentOption,
  ...more: string[]
): GameContent {
  const game = requireGameContent(rulesets, [content?.trim() || undefined, ...more]);
  for (const warning of game.problems) complain(formatContentProblem(warning));
  return game;
}
