import { hashSchema, listRulebooks, loadContent } from '@skald/engine';
import type { LoadedContent, PinnedContent, Ruleset } from '@skald/engine';
import { z } from 'zod';
import { notFound } from '../requests/rejection';
import { contentErrors } from './content-errors';
import type { RulebookStack } from './stack-rulebooks';

export const rulebookSummarySchema = z
  .object({
    id: z.string(),
    name: z.string(),
    description: z.string(),
    contentHash: hashSchema.describe('What a battle that names it now pins'),
  })
  .meta({ id: 'Rulebook' });
export type RulebookSummary = z.infer<typeof rulebookSummarySchema>;

export interface InstalledRulebook extends RulebookStack {
  readonly ruleset: string;
  /** Reads its files at the first call. Most commands need no rulebook, and should not wait for one. */
  load(): LoadedContent;
}

export function installRulebook(ruleset: Ruleset, stack: RulebookStack): InstalledRulebook {
  let loaded: LoadedContent | undefined;
  return { ...stack, ruleset: ruleset.id, load: () => (loaded ??= loadContent(ruleset, stack.layers)) };
}

/** The rulebooks of the loaded games. */
export class Rulebooks {
  constructor(readonly all: readonly InstalledRulebook[]) {}

  of(rulesetId: string): InstalledRulebook[] {
    return this.all.filter(({ ruleset }) => ruleset === rulesetId);
  }

  /** Of any ruleset, since two may each have a rulebook with one id. */
  withId(name: string): InstalledRulebook[] {
    return this.all.filter(({ id }) => id === name.toLowerCase());
  }

  find(rulesetId: string, name: string): InstalledRulebook | undefined {
    return this.withId(name).find(({ ruleset }) => ruleset === rulesetId);
  }

  named(rulesetId: string, name: string): InstalledRulebook {
    const rulebook = this.find(rulesetId, name);
    if (rulebook) return rulebook;
    throw notFound('rulebook', name, this.hintFor(rulesetId));
  }

  /** Ends a message about an unknown rulebook with the ones that there are. */
  hintFor(rulesetId: string): string {
    const ids = this.of(rulesetId).map(({ id }) => id);
    return listRulebooks(rulesetId, ids);
  }

  contentOf(rulesetId: string, name: string): PinnedContent {
    const { content, problems } = this.named(rulesetId, name).load();
    // Only a game's own can fail this late: what a user's folder touches was loaded with the folder.
    if (!content) throw contentErrors(problems);
    return content;
  }

  contentWithHash(rulesetId: string, hash: string): PinnedContent | undefined {
    return this.of(rulesetId)
      .find((rulebook) => rulebook.load().content?.hash === hash)
      ?.load().content;
  }

  /** One whose files have errors is left out. */
  summariesOf(rulesetId: string): RulebookSummary[] {
    return this.of(rulesetId).flatMap((rulebook) => {
      const { id, name, description } = rulebook;
      const { content } = rulebook.load();
      return content ? [{ id, name, description, contentHash: content.hash }] : [];
    });
  }
}

/** For a rulebook that is named with no ruleset: the ids of those that have it. It throws if none does. */
export function rulesetsWithRulebook(
  name: string,
  known: readonly Pick<InstalledRulebook, 'ruleset' | 'id'>[],
): string[] {
  const owners = new Set(known.filter(({ id }) => id === name.toLowerCase()).map(({ ruleset }) => ruleset));
  if (owners.size > 0) return [...owners];
  const names = new Set(known.map(({ ruleset, id }) => `${id} (${ruleset})`));
  throw notFound('rulebook', name, `; the loaded games have ${[...names].join(', ') || 'none'}`);
}
