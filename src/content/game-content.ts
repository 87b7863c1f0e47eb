import { compareText, filesOf, formatContentProblem, loadContent } from '@skald/engine';
import type { ContentFile, ContentProblem, PinnedContent, Rulesets } from '@skald/engine';
import { SetupError } from '../settings/setup-error';
import { readContentFolder } from './content-folder';
import { readScenario } from './scenario';
import type { Scenario } from './scenario';

/** The content that the loaded games bring, with any folder of the user's laid over it. */
export interface GameContent {
  /** By ruleset. One whose files have errors is absent. */
  readonly contents: ReadonlyMap<string, PinnedContent>;
  /** By ruleset, the files that its content came from, for uploads to be laid over. */
  readonly layers: ReadonlyMap<string, readonly (readonly ContentFile[])[]>;
  readonly scenarios: readonly Scenario[];
  readonly problems: readonly ContentProblem[];
}

export function readGameContent(
  rulesets: Rulesets,
  userFolders: readonly (string | undefined)[],
): GameContent {
  const problems: ContentProblem[] = [];
  const folders = userFolders
    .filter((path) => path !== undefined)
    .map((path) => readContentFolder(path, rulesets, problems));

  const contents = new Map<string, PinnedContent>();
  const layers = new Map<string, ContentFile[][]>();
  for (const { newest, content } of rulesets.games) {
    const { id } = newest;
    const own = [filesOf(content, `${id}/`), ...folders.map(({ files }) => files.get(id) ?? [])];
    const loaded = loadContent(newest, own);
    layers.set(id, own);
    for (const problem of loaded.problems) problems.push(problem);
    if (loaded.content) contents.set(id, loaded.content);
  }

  const scenarios = new Map<string, Scenario>();
  for (const layer of [scenarioFilesOf(rulesets), ...folders.map((folder) => folder.scenarios)]) {
    const seen = new Map<string, string>();
    for (const file of layer) {
      const scenario = readScenario(file, rulesets, contents, problems);
      if (!scenario) continue;
      const twin = seen.get(scenario.id);
      const message = `"${scenario.id}" is defined already, in ${String(twin)}`;
      if (twin !== undefined) {
        problems.push({ severity: 'error', file: file.path, line: 1, path: 'id', message });
      }
      seen.set(scenario.id, file.path);
      scenarios.set(scenario.id, scenario);
    }
  }
  return { contents, layers, scenarios: [...scenarios.values()], problems };
}

/** The content, or every problem with it. */
export function requireGameContent(
  rulesets: Rulesets,
  userFolders: readonly (string | undefined)[],
): GameContent {
  const content = readGameContent(rulesets, userFolders);
  if (content.problems.every(({ severity }) => severity === 'warning')) return content;
  throw new SetupError(['The content has errors:', ...content.problems.map(formatContentProblem)].join('\n'));
}

/** The games' own scenarios, to be checked as a user's are. */
function scenarioFilesOf({ games }: Rulesets): ContentFile[] {
  return games
    .flatMap(({ newest, scenarios }) => scenarios.map((scenario) => ({ ...scenario, ruleset: newest.id })))
    .sort((a, b) => compareText(a.id, b.id))
    .flatMap((scenario) => filesOf({ [`${scenario.ruleset}/scenarios/${scenario.id}`]: scenario }));
}
