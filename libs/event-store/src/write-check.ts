import type { CommitGroup } from './group-commit';

/** The stream of a trial write. No caller's stream can start with `$`. */
export const TRIAL_STREAM = '$trial';
/** The size of each of its events: too small for PostgreSQL to compress, or to store apart. */
export const TRIAL_EVENT_BYTES = 1000;

/** Takes the write lock, writes so many events, and keeps none of them. With none, it still writes to the disk. */
export type TrialWrite = (events: number) => Promise<void>;

/** A commit as recent as this is proof enough. */
const PROOF_LASTS_MS = 1000;
/** A write that fails for want of room leaves a little, in which an empty trial would succeed. */
const EVENTS_AFTER_FAILURE = 256;

/** Finds out whether appends can be stored: from the appends themselves while there are some, or else by a trial. */
export class WriteCheck {
  private storedAt = -Infinity;
  private hasFailed = false;

  constructor(private readonly trial: TrialWrite) {}

  watching(commit: CommitGroup): CommitGroup {
    return async (appends) => {
      const found = await this.notingFailure(commit(appends));
      // A group of conflicts writes nothing.
      if (appends.some(({ expectedVersion }, index) => found[index] === expectedVersion)) {
        this.storedAt = performance.now();
      }
      return found;
    };
  }

  async run(): Promise<void> {
    if (this.hasFailed) {
      await this.trial(EVENTS_AFTER_FAILURE);
      this.hasFailed = false;
    } else if (performance.now() - this.storedAt > PROOF_LASTS_MS) await this.notingFailure(this.trial(0));
  }

  private async notingFailure<Result>(write: Promise<Result>): Promise<Result> {
    try {
      return await write;
    } catch (error) {
      this.hasFailed = true;
      throw error;
    }
  }
}
