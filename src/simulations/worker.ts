import { pinContent, Refusal, simulate } from '@skald/engine';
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

/** A worker serves one simulation, and so one content under one version of the rules. */
let content: PinnedContent | Refusal | undefined;

export function playRuns(task: Task): SimulationTally {
  const ruleset = INSTALLED_RULESETS.pinnedBy(task);
  content ??= pinContent(ruleset, JSON.parse(task.contentText) as ContentDocument);
  if (content instanceof Refusal) throw new Error(content.detail);
  return simulate({ ruleset, content, start: task.start, seed: task.seed }, task.first, task.last);
}
