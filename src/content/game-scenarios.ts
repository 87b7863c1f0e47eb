import { compareText, filesOf } from '@skald/engine';
import type { ContentFile, ContentProblem, LoadedContent, Rulesets } from '@skald/engine';
import type { ContentFolder } from './content-folder';
import type { Rulebooks } from './rulebooks';
import { readScenario } from './scenario';
import type { Scenario } from './scenario';

interface Loaded {
  /** The default content, by ruleset. */
  readonly loads: ReadonlyMap<string, LoadedContent>;
  readonly rulebooks: Rulebooks;
}

/** The games' scenarios and then each folder's, of which a later one replaces an earlier with its id. */
export function readScenarios(
  rulesets: Rulesets,
  folders: readonly ContentFolder[],
  { loads, rulebooks }: Loaded,
  problems: ContentProblem[],
): Scenario[] {
  const loadOf = ({ ruleset, rulebook }: Scenario): LoadedContent | undefined =>
    rulebook === undefined ? loads.get(ruleset) : rulebooks.find(ruleset, rulebook)?.load();
  /** What stands alone leaves out the scenarios of the content that it replaces. */
  const isLeftOut = ({ ruleset, rulebook }: Scenario, layer: number): boolean =>
    rulebook === undefined
      ? layer < (loads.get(ruleset)?.firstLayer ?? 0)
      : layer === 0 && rulebooks.find(ruleset, rulebook)?.isShipped === false;
  const setting = { rulesets, rulebooks, contentOf: (scenario: Scenario) => loadOf(scenario)?.content };

  const scenarios = new Map<string, Scenario>();
  const unplayable = new Map<string, ContentProblem>();
  for (const [layer, files] of [
    scenarioFilesOf(rulesets),
    ...folders.map((folder) => folder.scenarios),
  ].entries()) {
    const seen = new Map<string, string>();
    for (const file of files) {
      const own: ContentProblem[] = [];
      const scenario = readScenario(file, setting, own);
      if (scenario && isLeftOut(scenario, layer)) continue;
      const caused = scenario && layer === 0 && own.length > 0 && loadOf(scenario)?.scenarioProblem(scenario);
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
  return [...scenarios.values()];
}

/** The games' own scenarios, to be checked as a user's are. */
function scenarioFilesOf({ games }: Rulesets): ContentFile[] {
  return games
    .flatMap(({ newest, scenarios }) => scenarios.map((scenario) => ({ ...scenario, ruleset: newest.id })))
    .sort((a, b) => compareText(a.id, b.id))
    .flatMap((scenario) => filesOf({ [`${scenario.ruleset}/scenarios/${scenario.id}`]: scenario }));
}
