import { randomBytes } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { emptyTally, mergeInto, reportOf, tallyRuns } from '@skald/engine';
import type { SimulationPlan, SimulationReport } from '@skald/engine';
import { Piscina } from 'piscina';
import type { LoadedRulesets } from '../rulesets/loaded-rulesets';
import { unpackError } from '../workers/thrown';
import type { Task, TaskResult } from './worker';

/** Long enough that sending a task costs little beside it, and short enough for a smooth progress bar. */
const TASK_MS = 150;

export interface Watcher {
  readonly signal?: AbortSignal;
  readonly onProgress?: (completedRuns: number) => void;
}

export interface Threads {
  readonly count: number;
  /** Where they find the ruleset. */
  readonly rulesets: LoadedRulesets;
}

export function randomSimulationSeed(): string {
  return randomBytes(6).toString('hex');
}

/** Plays a simulation's runs on worker threads, which live only as long as it does. */
export async function runSimulation(
  plan: SimulationPlan,
  runs: number,
  { count: workers, rulesets }: Threads,
  watcher: Watcher = {},
): Promise<SimulationReport> {
  const { ruleset, content, start, seed } = plan;
  const module = rulesets.moduleOf(ruleset.id);
  if (module === undefined) return runHere(plan, runs, watcher);
  const pool = new Piscina<Task, TaskResult>({
    filename: join(__dirname, 'worker.js'),
    name: 'playRuns',
    minThreads: Math.min(workers, runs),
    maxThreads: workers,
  });
  const shared = {
    module,
    ruleset: ruleset.id,
    rulesVersion: ruleset.rulesVersion,
    contentText: content.text,
    start,
    seed,
  };
  const { signal, onProgress } = watcher;
  if (signal) setMaxListeners(0, signal);
  const tally = emptyTally();
  let next = 1;

  const work = async (): Promise<void> => {
    for (let size = 1; next <= runs;) {
      const [first, last] = [next, Math.min(runs, next + size - 1)];
      next = last + 1;
      const began = Date.now();
      const result = await pool.run({ ...shared, first, last }, { signal });
      if (!('runs' in result)) throw unpackError(result);
      mergeInto(tally, result);
      onProgress?.(tally.runs);
      size = Math.max(1, Math.min(size * 4, Math.round((size * TASK_MS) / (Date.now() - began + 1))));
    }
  };
  try {
    // A worker that fails with no task in hand is reported to the pool, where unheard it would end the process.
    const broken = new Promise<never>((_, reject) => pool.on('error', reject));
    await Promise.race([Promise.all(Array.from({ length: workers }, work)), broken]);
    return reportOf(plan, tally);
  } finally {
    await pool.destroy();
  }
}

/** Functions cannot be sent to a thread, so a ruleset that came from no module is played between other requests. */
async function runHere(
  plan: SimulationPlan,
  runs: number,
  { signal, onProgress }: Watcher,
): Promise<SimulationReport> {
  const tally = emptyTally();
  for (let run = 1; run <= runs; run++) {
    await setImmediate(undefined, { signal });
    mergeInto(tally, tallyRuns(plan, run, run));
    onProgress?.(run);
  }
  return reportOf(plan, tally);
}
