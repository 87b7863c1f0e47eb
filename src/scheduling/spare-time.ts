import { setImmediate as nextTurn, setTimeout } from 'node:timers/promises';
import { FairQueue } from './fair-queue';
import type { Claim } from './fair-queue';

/** How much of the thread all such work together takes before requests are looked at again. */
const SLICE_MS = 2;
const LONGEST_REST_MS = 50;

/** Shares the main thread among work that can wait, such as long reads and bots' battles, so that commands never wait for it. */
export class SpareTime {
  private readonly queue = new FairQueue(1);
  private usedMs = 0;

  waitingFor(owner: string): number {
    return this.queue.waitingFor(owner);
  }

  /** Resolves when the caller may do a small step. The step is all that it does until it next waits for anything but a promise. */
  step(claim: Claim): Promise<void> {
    return new Promise((begin, reject) => {
      this.queue
        .run(claim, async () => {
          if (this.usedMs >= SLICE_MS) await this.rest();
          claim.signal?.throwIfAborted();
          const began = performance.now();
          begin();
          // From a promise's callback, the next tick comes only once every callback that follows from it has run.
          await new Promise((resolve) => process.nextTick(resolve));
          this.usedMs += performance.now() - began;
        })
        .catch(reject);
    });
  }

  /** By the clock, since a command takes several turns of the event loop and should not meet a slice in each. */
  private async rest(): Promise<void> {
    await setTimeout(Math.min(this.usedMs / 2, LONGEST_REST_MS));
    // A timer that is due already fires before the event loop has looked at its sockets.
    await nextTurn();
    this.usedMs = 0;
  }
}
