import { setTimeout } from 'node:timers/promises';
import { StoreUnavailable, VersionConflict } from '@skald/event-store';

export const MAX_ATTEMPTS = 30;

/** Runs the work on each stream one piece at a time, so that a server's own requests never race each other. */
export class StreamQueue {
  /**
   * Each settles with the outage that its work met, if any, and never with its result. V8 keeps all that a busy map has
   * held until a full collection.
   */
  private readonly tails = new Map<string, Promise<StoreUnavailable | undefined>>();

  /** Work that loses a race to another server is run again, so it must append at most once. */
  run<Result>(stream: string, work: () => Promise<Result>): Promise<Result> {
    return this.inTurn(stream, () => retryingConflicts(work));
  }

  /** For work that does its own retrying. */
  inTurn<Result>(stream: string, attempt: () => Promise<Result>): Promise<Result> {
    const result =
      this.tails.get(stream)?.then((outage) => {
        // Otherwise each request in the queue would wait out a timeout of its own.
        if (outage) throw outage;
        return attempt();
      }) ?? attempt();
    const finish = (outage?: StoreUnavailable): StoreUnavailable | undefined => {
      if (this.tails.get(stream) === tail) this.tails.delete(stream);
      return outage;
    };
    const tail = result.then(
      () => finish(),
      (error: unknown) => finish(error instanceof StoreUnavailable ? error : undefined),
    );
    this.tails.set(stream, tail);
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
