import { contentUnder, formatContentProblem, patchContent, Refusal } from '@skald/engine';
import type { ContentProblem, PinnedContent, Ruleset, Rulesets } from '@skald/engine';
import type { Patch } from '@skald/server';
import { readContentFolder, rulesetsWithRulebook } from '@skald/server/offline';
import { LRUCache } from 'lru-cache';
import { contentFrom, contentIn } from './content';
import type { RulebookOption } from './flags';
import { complain, Refused } from './terminal';

export interface PatchOptions extends RulebookOption {
  readonly content?: string;
  readonly over: 'battle' | 'games';
}

export interface ChosenPatch {
  /** It throws where it cannot be laid over a battle's content. */
  readonly patch: Patch;
  /** The rulesets whose battles it is for, unless that is all. */
  readonly rulesetIds: readonly string[] | undefined;
}

export function patchFrom(rulesets: Rulesets, options: PatchOptions): ChosenPatch {
  const { content: path, over, rulebook } = options;
  if (over === 'battle' && rulebook === undefined) {
    return { patch: remembering(overBattles(rulesets, path)), rulesetIds: undefined };
  }
  // As a server's folder, its files would change only the default content.
  const game =
    over === 'games' || path === undefined
      ? contentFrom(rulesets, options)
      : contentFrom(rulesets, {}, { path, rulebook });
  return {
    patch: remembering((ruleset) => contentUnder(ruleset, contentIn(game, ruleset.id, rulebook))),
    rulesetIds: rulebook === undefined ? undefined : rulesetsWithRulebook(rulebook, game.rulebooks.all),
  };
}

function remembering(make: Making): Patch {
  const made = new LRUCache<string, PinnedContent | Refusal>({ max: 32 });
  return (ruleset, recorded) => {
    const key = `${recorded.hash} ${ruleset.rulesVersion}`;
    const content = made.get(key) ?? make(ruleset, recorded);
    made.set(key, content);
    if (content instanceof Refusal) throw new Refused(content.detail);
    return content;
  };
}

type Making = (ruleset: Ruleset, recorded: PinnedContent) => PinnedContent | Refusal;

function overBattles(rulesets: Rulesets, folder: string | undefined): Making {
  if (folder === undefined) return (_, recorded) => recorded;
  const told = new Set<string>();
  const errorsAmong = (problems: readonly ContentProblem[]): string => {
    const linesOf = (severity: string): string[] =>
      problems.filter((one) => one.severity === severity).map(formatContentProblem);
    for (const warning of linesOf('warning')) {
      if (!told.has(warning)) complain(warning);
      told.add(warning);
    }
    return linesOf('error').join('\n');
  };
  const problems: ContentProblem[] = [];
  const { files, rulebooks } = readContentFolder(folder, rulesets, problems);
  const errors = errorsAmong(problems);
  if (errors !== '') throw new Refused(errors);
  if (rulebooks.length > 0) complain(`the rulebooks in ${folder} count only with --rulebook`);
  else if ([...files.values()].flat().length === 0) {
    complain(`${folder} has no content files, so nothing is patched`);
  }

  return (ruleset, recorded) => {
    const own = files.get(ruleset.id) ?? [];
    if (own.length === 0) return recorded;
    const patched = patchContent(ruleset, recorded, own);
    const faults = errorsAmong(patched.problems);
    return (
      patched.content ??
      new Refusal('bad-content', `the patch cannot be laid over this battle's content:\n${faults}`)
    );
  };
}
