import { contentUnder, formatContentProblem, patchContent, Refusal } from '@skald/engine';
import type { ContentProblem, PinnedContent, Ruleset, Rulesets } from '@skald/engine';
import type { Patch } from '@skald/server';
import { readContentFolder } from '@skald/server/offline';
import { LRUCache } from 'lru-cache';
import { contentFrom } from './content';
import { complain, Refused } from './terminal';

export interface PatchOptions {
  readonly content?: string;
  readonly over: 'battle' | 'games';
}

/** The patch throws `Refused` where it cannot be laid over a battle's content. */
export function patchFrom(rulesets: Rulesets, { content: folder, over }: PatchOptions): Patch {
  const make = over === 'games' ? overGames(rulesets, folder) : overBattles(rulesets, folder);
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

function overGames(rulesets: Rulesets, content: string | undefined): Making {
  const { contents } = contentFrom(rulesets, { content });
  return (ruleset, recorded) => contentUnder(ruleset, contents.get(ruleset.id) ?? recorded);
}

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
  const { files } = readContentFolder(folder, rulesets, problems);
  const errors = errorsAmong(problems);
  if (errors !== '') throw new Refused(errors);
  if ([...files.values()].flat().length === 0) {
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
