import { setTimeout } from 'node:timers/promises';
import { StoreUnavailable, VersionConflict } from '@skald/event-store';

const MAX_ATTEMPTS = 30;

/** Runs the work on each stream one piece at a time, so that a server's own requests never race each other. */
export class StreamQueue {
  private readonly tails = new Map<string, Promise<unknown>>();

  /** Work that loses a race to another server is run again, so it must append at most once. */
  run<Result>(stream: string, work: () => Promise<Result>): Promise<Result> {
    const attempt = (): Promise<Result> => retryingConflicts(work);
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
      if (attempt > 1) await setTimeout(Math.random() * 5 * attempt);
    }
  }
}
