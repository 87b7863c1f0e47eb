import { pinContent, simulate } from '@skald/engine';
import type { ContentDocument, PinnedContent, SimulationStart, SimulationTally } from '@skald/engine';
import { INSTALLED_RULESETS } from '../rulesets/installed-rulesets';

/** A range of runs, with all that a worker thread needs to play them. */
export interface Task {
  readonly ruleset: string;
  readonly rulesVersion: number;
  readonly contentText: string;
  readonly start: SimulationStart;
  readonly seed: string;
  readonly first: number;
  readonly last: number;
}

let content: PinnedContent | undefined;

export function playRuns(task: Task): SimulationTally {
  const ruleset = INSTALLED_RULESETS.pinnedBy(task);
  if (content?.text !== task.contentText) {
    content = pinContent(ruleset, JSON.parse(task.contentText) as ContentDocument);
  }
  return simulate({ ruleset, content, start: task.start, seed: task.seed }, task.first, task.last);
}
