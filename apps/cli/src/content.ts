import { formatContentProblem } from '@skald/engine';
import { INSTALLED_RULESETS, requireGameContent } from '@skald/server/offline';
import type { GameContent } from '@skald/server/offline';
import { wargame } from '@skald/wargame';
import type { WargameContent } from '@skald/wargame';
import type { ContentOption } from './flags';
import { complain } from './terminal';

/** The content that a server would have, with any more folders laid over it. Warnings go to standard error. */
export function contentFrom(
  { content = process.env.SKALD_CONTENT }: ContentOption,
  ...more: string[]
): GameContent {
  const game = requireGameContent(INSTALLED_RULESETS, [content?.trim() || undefined, ...more]);
  for (const warning of game.problems) complain(formatContentProblem(warning));
  return game;
}

export function wargameContentFrom(options: ContentOption): WargameContent {
  return contentFrom(options).contents.get(wargame.id)?.compiled as WargameContent;
}
