import { pinContent, Refusal, Rulesets, tallyRuns } from '@skald/engine';
import type { ContentDocument, SimulationPlan, SimulationStart, SimulationTally } from '@skald/engine';
import { importGame } from '../rulesets/loaded-rulesets';
import { packError } from '../workers/thrown';
import type { Thrown } from '../workers/thrown';

/** A range of runs, with all that a worker thread needs to play them. */
export interface Task {
  /** The URL that the main thread loaded the ruleset from. */
  readonly module: string;
  readonly ruleset: string;
  readonly rulesVersion: number;
  readonly contentText: string;
  readonly start: SimulationStart;
  readonly seed: string;
  readonly first: number;
  readonly last: number;
}

export type TaskResult = SimulationTally | Thrown;

/** A worker serves one simulation, and so one content under one version of the rules. */
let rules: Pick<SimulationPlan, 'ruleset' | 'content'> | undefined;

export async function playRuns(task: Task): Promise<TaskResult> {
  if (!rules) {
    const ruleset = new Rulesets([await importGame(task.module)]).pinnedBy(task);
    const content = pinContent(ruleset, JSON.parse(task.contentText) as ContentDocument);
    if (content instanceof Refusal) throw new Error(content.detail);
    rules = { ruleset, content };
  }
  try {
    return tallyRuns({ ...rules, start: task.start, seed: task.seed }, task.first, task.last);
  } catch (error) {
    return packError(error);
  }
}
