import { randomBytes } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import { join } from 'node:path';
import { emptyTally, mergeInto, reportOf } from '@skald/engine';
import type { SimulationPlan, SimulationReport, SimulationTally } from '@skald/engine';
import { Piscina } from 'piscina';
import type { Task } from './worker';

/** Long enough that sending a task costs little beside it, and short enough for a smooth progress bar. */
const TASK_MS = 150;

export interface Watcher {
  readonly signal?: AbortSignal;
  readonly onProgress?: (completedRuns: number) => void;
}

export function randomSimulationSeed(): string {
  return randomBytes(6).toString('hex');
}

/** Plays a simulation's runs on worker threads, which live only as long as it does. */
export async function runSimulation(
  plan: SimulationPlan,
  runs: number,
  workers: number,
  watcher: Watcher = {},
): Promise<SimulationReport> {
  const pool = new Piscina<Task, SimulationTally>({
    filename: join(__dirname, 'worker.js'),
    name: 'playRuns',
    minThreads: Math.min(workers, runs),
    maxThreads: workers,
  });
  const { ruleset, content, start, seed } = plan;
  const shared = {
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
      mergeInto(tally, await pool.run({ ...shared, first, last }, { signal }));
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
