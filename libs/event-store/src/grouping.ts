import { setImmediate as nextTurn } from 'node:timers/promises';
import { StoreUnavailable } from './errors';

interface Waiting<Call, Outcome> {
  readonly call: Call;
  readonly resolve: (outcome: Outcome) => void;
  readonly reject: (error: unknown) => void;
}

/**
 * Gathers the calls that arrive together, so that they share one trip to the database. One group runs at a time, and
 * it starts after each of its calls was made.
 */
export class Grouping<Call, Outcome> {
  private readonly waiting: Waiting<Call, Outcome>[] = [];
  private draining: Promise<void> | undefined;

  /** `run` gives an outcome for each call, in order. `fitting` says how many of those that wait the next group takes. */
  constructor(
    private readonly run: (calls: readonly Call[]) => Promise<readonly Outcome[]>,
    private readonly fitting: (calls: readonly Call[]) => number,
  ) {}

  add(call: Call): Promise<Outcome> {
    return new Promise((resolve, reject) => {
      this.waiting.push({ call, resolve, reject });
      this.draining ??= this.drain();
    });
  }

  async drained(): Promise<void> {
    await this.draining;
  }

  private async drain(): Promise<void> {
    do {
      // Lets every request that is already readable join the group.
      await nextTurn();
      await this.settle(this.waiting.splice(0, this.fitting(this.waiting.map(({ call }) => call))));
    } while (this.waiting.length > 0);
    this.draining = undefined;
  }

  private async settle(group: readonly Waiting<Call, Outcome>[]): Promise<void> {
    try {
      const outcomes = await this.run(group.map(({ call }) => call));
      if (outcomes.length !== group.length) throw new Error('the store did not answer each call of a group');
      outcomes.forEach((outcome, index) => group[index]?.resolve(outcome));
    } catch (error) {
      // Otherwise each queued group would wait out a timeout of its own, one after the other.
      const queued = error instanceof StoreUnavailable ? this.waiting.splice(0) : [];
      for (const { reject } of [...group, ...queued]) reject(error);
    }
  }
}
