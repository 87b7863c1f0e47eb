import { compareText, filesOf, formatContentProblem, loadContent } from '@skald/engine';
import type { ContentFile, ContentProblem, LoadedContent, PinnedContent, Rulesets } from '@skald/engine';
import { SetupError } from '../settings/setup-error';
import { readContentFolder } from './content-folder';
import { readScenario } from './scenario';
import type { Scenario } from './scenario';

/** The content that the loaded games bring, with any folder of the user's laid over it, or standing in its place. */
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
  const loads = new Map<string, LoadedContent>();
  for (const { newest, content } of rulesets.games) {
    const { id } = newest;
    const own = [filesOf(content, `${id}/`), ...folders.map(({ files }) => files.get(id) ?? [])];
    const loaded = loadContent(newest, own);
    layers.set(id, own);
    loads.set(id, loaded);
    // Several rulesets may have read one manifest.
    const told = new Set(problems.map(formatContentProblem));
    for (const problem of loaded.problems) {
      if (!told.has(formatContentProblem(problem))) problems.push(problem);
    }
    if (loaded.content) contents.set(id, loaded.content);
  }

  const scenarios = new Map<string, Scenario>();
  const unplayable = new Map<string, ContentProblem>();
  for (const [layer, files] of [
    scenarioFilesOf(rulesets),
    ...folders.map((folder) => folder.scenarios),
  ].entries()) {
    const seen = new Map<string, string>();
    for (const file of files) {
      const own: ContentProblem[] = [];
      const scenario = readScenario(file, rulesets, contents, own);
      const loaded = scenario && loads.get(scenario.ruleset);
      if (loaded && layer < loaded.firstLayer) continue;
      const caused = scenario && layer === 0 && own.length > 0 && loaded?.scenarioProblem(scenario);
      if (caused) {
        unplayable.set(scenario.id, caused);
        continue;
      }
      for (const problem of own) problems.push(problem);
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
  for (const [id, problem] of unplayable) {
    const message = `${problem.message}. It is left out, unless you change this or give a scenario of your own that id`;
    if (!scenarios.has(id)) problems.push({ ...problem, message });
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
