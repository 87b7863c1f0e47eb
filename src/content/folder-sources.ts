import type { ContentProblem, Rulesets } from '@skald/engine';
import { readContentFolder } from './content-folder';
import type { ContentFolder } from './content-folder';
import { rulesetsWithRulebook } from './rulebooks';

/** A user's folder, by its path. With a `rulebook`, the files that would change the default content are laid over that. */
export type FolderSource = string | { readonly path: string; readonly rulebook?: string | undefined };

/** Reads folders, of which each lies over those before it. */
export function readFolders(
  rulesets: Rulesets,
  sources: readonly (FolderSource | undefined)[],
  problems: ContentProblem[],
): ContentFolder[] {
  const known = rulesets.games.flatMap(({ newest, rulebooks }) =>
    rulebooks.map(({ id }) => ({ ruleset: newest.id, id })),
  );
  return sources
    .filter((source) => source !== undefined)
    .map((source) => {
      const { path, rulebook } = typeof source === 'string' ? { path: source, rulebook: undefined } : source;
      const folder = readContentFolder(path, rulesets, problems);
      known.push(...folder.rulebooks);
      if (rulebook === undefined) return folder;

      for (const ruleset of rulesetsWithRulebook(rulebook, known)) {
        const files = folder.files.get(ruleset)?.splice(0) ?? [];
        if (files.length > 0) folder.rulebooks.push({ ruleset, id: rulebook.toLowerCase(), files });
      }
      return folder;
    });
}
