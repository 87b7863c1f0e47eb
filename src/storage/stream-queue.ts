import { setTimeout } from 'node:timers/promises';
import { StoreUnavailable, VersionConflict } from '@skald/event-store';

export const MAX_ATTEMPTS = 30;

/** Runs the work on each stream one piece at a time, so that a server's own requests never race each other. */
export class StreamQueue {
  private readonly tails = new Map<string, Promise<unknown>>();

  /** Work that loses a race to another server is run again, so it must append at most once. */
  run<Result>(stream: string, work: () => Promise<Result>): Promise<Result> {
    return this.inTurn(stream, () => retryingConflicts(work));
  }

  /** For work that does its own retrying. */
  inTurn<Result>(stream: string, attempt: () => Promise<Result>): Promise<Result> {
    const result =
      this.tails.get(stream)?.then(attempt, (error: unknown) => {
        // Otherwise each request in the queue would wait out a timeout of its own.
        if (error instanceof StoreUnavailable) throw error;
        return attempt();
      }) ?? attempt();
    const forget = (): void => {
      if (this.tails.get(stream) === result) this.tails.delete(stream);
    };
    this.tails.set(stream, result);
    result.then(forget, forget);
    return result;
  }
}

export async function retryingConflicts<Result>(work: () => Promise<Result>): Promise<Result> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof VersionConflict) || attempt === MAX_ATTEMPTS) throw error;
      await backOff(attempt);
    }
  }
}

/** Servers that keep losing to each other fall out of step. */
export async function backOff(failedAttempts: number): Promise<void> {
  if (failedAttempts > 1) await setTimeout(Math.random() * 5 * failedAttempts);
}
