import { Inject, Injectable } from '@nestjs/common';
import type { SimulationPlan } from '@skald/engine';
import type { Logger } from 'pino';
import { exhaustMap, interval } from 'rxjs';
import { LOGGER } from '../injection';
import { Metrics } from '../operations/metrics';
import { Shutdown } from '../operations/shutdown';
import { Rejection } from '../requests/rejection';
import { LoadedRulesets } from '../rulesets/loaded-rulesets';
import { Settings } from '../settings/settings';
import { isGone } from '../storage/markers';
import { HEARTBEAT_MS, isOver, SimulationRecords } from './simulation-records';
import type { Update } from './simulation-records';
import type { Simulation } from './simulation-schemas';
import { runSimulation } from './simulator';

const PROGRESS_MS = 500;

interface Job {
  readonly simulationId: string;
  readonly stop: AbortController;
  progress: Update;
}

/** This server's simulations. They run one at a time, each on all the workers. */
@Injectable()
export class SimulationQueue {
  private readonly jobs = new Map<string, Job>();
  private places = 0;
  private last: Promise<void> = Promise.resolve();

  constructor(
    private readonly records: SimulationRecords,
    private readonly settings: Settings,
    private readonly rulesets: LoadedRulesets,
    private readonly shutdown: Shutdown,
    @Inject(LOGGER) private readonly logger: Logger,
    metrics: Metrics,
  ) {
    metrics.gauge('skald_simulations', 'Simulations running or queued on this server', () => this.jobs.size);
    shutdown.begun$.subscribe(() => this.jobs.forEach(({ stop }) => stop.abort()));
  }

  /** Takes a place in the queue, has `record` store the simulation, and leaves it to run. */
  async add(
    simulationId: string,
    plan: SimulationPlan,
    runs: number,
    record: () => Promise<void>,
  ): Promise<void> {
    const { simulationQueue } = this.settings;
    if (this.places >= simulationQueue) {
      const detail = `this server has ${simulationQueue} simulations running or queued, which is its limit`;
      throw new Rejection('over-limit', 'simulation-queue-full', detail, { retryAfterSeconds: 5 });
    }
    this.places += 1;
    await record().catch((error: unknown) => {
      this.places -= 1;
      throw error;
    });

    const job: Job = {
      simulationId,
      stop: new AbortController(),
      progress: { status: 'queued', completedRuns: 0 },
    };
    const reporting = this.keepReporting(job);
    this.jobs.set(simulationId, job);
    job.stop.signal.addEventListener('abort', () => {
      reporting.unsubscribe();
      this.jobs.delete(simulationId);
      this.places -= 1;
    });
    if (this.shutdown.hasBegun) job.stop.abort();
    this.last = this.shutdown.track(this.last.then(() => this.run(job, plan, runs)));
  }

  /** As the store has it, with this server's own progress. */
  async read(simulationId: string): Promise<Simulation> {
    const stored = await this.records.read(simulationId);
    return isOver(stored) ? stored : { ...stored, ...this.progressOf(simulationId) };
  }

  /** Fresher than the store's, for a simulation that this server has. */
  progressOf(simulationId: string): Update | undefined {
    return this.jobs.get(simulationId)?.progress;
  }

  stop(simulationId: string): void {
    this.jobs.get(simulationId)?.stop.abort();
  }

  private async run(job: Job, plan: SimulationPlan, runs: number): Promise<void> {
    const { simulationId, stop } = job;
    const onProgress = (completedRuns: number): void => {
      job.progress = { status: 'running', completedRuns };
    };
    let outcome: Update;
    try {
      stop.signal.throwIfAborted();
      onProgress(0);
      const report = await runSimulation(
        plan,
        runs,
        { count: this.settings.simulationWorkers, rulesets: this.rulesets },
        {
          signal: stop.signal,
          onProgress,
        },
      );
      outcome = { status: 'done', completedRuns: runs, report };
    } catch (error) {
      if (!stop.signal.aborted) this.logger.error({ err: error, simulationId }, 'A simulation failed');
      // A cancelled one is over in the store already, and stays as it is.
      outcome = {
        ...job.progress,
        status: 'failed',
        error: stop.signal.aborted ? 'the server that had it stopped' : String(error),
      };
    }
    await this.records.update(simulationId, outcome).catch((error: unknown) => {
      if (!isGone(error)) {
        this.logger.error({ err: error, simulationId }, "A simulation's result could not be stored");
      }
    });
    stop.abort();
  }

  /** Writing progress is also how this server learns that another has cancelled or erased the simulation. */
  private keepReporting(job: Job): { unsubscribe(): void } {
    const began = Date.now();
    let reportedAt = began;
    const report = async (): Promise<void> => {
      // Less often as time goes on, so that a long simulation's stream stays short.
      if (Date.now() - reportedAt < Math.min((Date.now() - began) / 10, HEARTBEAT_MS - PROGRESS_MS)) return;
      reportedAt = Date.now();
      if (await this.records.update(job.simulationId, job.progress).then(isOver, isGone)) job.stop.abort();
    };
    return interval(PROGRESS_MS)
      .pipe(exhaustMap(() => this.shutdown.track(report())))
      .subscribe();
  }
}
