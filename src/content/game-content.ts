import { filesOf, formatContentProblem, loadContent } from '@skald/engine';
import type { ContentProblem, Layers, LoadedContent, PinnedContent, Rulesets } from '@skald/engine';
import { contentErrors } from './content-errors';
import type { ContentFolder } from './content-folder';
import { readFolders } from './folder-sources';
import type { FolderSource } from './folder-sources';
import { readScenarios } from './game-scenarios';
import { installRulebook, Rulebooks } from './rulebooks';
import type { InstalledRulebook } from './rulebooks';
import type { Scenario } from './scenario';
import { stackRulebooks } from './stack-rulebooks';

/** The content that the loaded games bring, with any folder of the user's laid over it, or standing in its place. */
export interface GameContent {
  /** The default content, by ruleset. One whose files have errors is absent. */
  readonly contents: ReadonlyMap<string, PinnedContent>;
  /** By ruleset, the files that its content came from, for uploads to be laid over. */
  readonly layers: ReadonlyMap<string, Layers>;
  readonly rulebooks: Rulebooks;
  readonly scenarios: readonly Scenario[];
  /** The user's, as they were read. */
  readonly folders: readonly ContentFolder[];
  readonly problems: readonly ContentProblem[];
}

/** A rulebook that no folder touches is loaded when it is first needed, unless `checksAll` asks for its problems too. */
export function readGameContent(
  rulesets: Rulesets,
  userFolders: readonly (FolderSource | undefined)[],
  { checksAll = false }: { readonly checksAll?: boolean } = {},
): GameContent {
  const problems: ContentProblem[] = [];
  const folders = readFolders(rulesets, userFolders, problems);
  // Several rulesets may have read one manifest, and several rulebooks one file.
  const tellOnce = (loaded: LoadedContent): void => {
    const told = new Set(problems.map(formatContentProblem));
    for (const problem of loaded.problems) {
      if (!told.has(formatContentProblem(problem))) problems.push(problem);
    }
  };

  const contents = new Map<string, PinnedContent>();
  const layers = new Map<string, Layers>();
  const loads = new Map<string, LoadedContent>();
  const installed: InstalledRulebook[] = [];
  for (const game of rulesets.games) {
    const { newest } = game;
    const { id } = newest;
    const own = [filesOf(game.content, `${id}/`), ...folders.map(({ files }) => files.get(id) ?? [])];
    const loaded = loadContent(newest, own);
    layers.set(id, own);
    loads.set(id, loaded);
    tellOnce(loaded);
    if (loaded.content) contents.set(id, loaded.content);

    const userLayers = folders.flatMap(({ rulebooks }) => rulebooks.filter(({ ruleset }) => ruleset === id));
    installed.push(...stackRulebooks(game, own, userLayers).map((stack) => installRulebook(newest, stack)));
  }
  for (const rulebook of installed) if (checksAll || rulebook.isInFolder) tellOnce(rulebook.load());

  const rulebooks = new Rulebooks(installed);
  const scenarios = readScenarios(rulesets, folders, { loads, rulebooks }, problems);
  return { contents, layers, rulebooks, scenarios, folders, problems };
}

/** The content, or every problem with it. */
export function requireGameContent(
  rulesets: Rulesets,
  userFolders: readonly (FolderSource | undefined)[],
): GameContent {
  const content = readGameContent(rulesets, userFolders);
  if (content.problems.every(({ severity }) => severity === 'warning')) return content;
  throw contentErrors(content.problems);
}
