import { setImmediate as nextTurn } from 'node:timers/promises';
import { checkAppend } from './arguments';
import { StoreUnavailable, VersionConflict } from './errors';
import { MAX_APPEND_BYTES, type NewEvent } from './event-store';

export interface Append {
  readonly stream: string;
  readonly expectedVersion: number;
  readonly events: readonly NewEvent[];
}

/**
 * Commits, in order and in one transaction, each append whose stream is at its expected version. Returns the
 * version that each one found.
 */
export type CommitGroup = (appends: readonly Append[]) => Promise<readonly number[]>;

interface WaitingAppend extends Append {
  readonly bytes: number;
  readonly resolve: () => void;
  readonly reject: (error: unknown) => void;
}

// These bound how long one transaction holds the store's write lock.
const MAX_GROUP_APPENDS = 256;
const MAX_GROUP_BYTES = MAX_APPEND_BYTES;

/** Gathers the appends that arrive together, so that they share one flush to disk. */
export class GroupCommit {
  private readonly waiting: WaitingAppend[] = [];
  private draining: Promise<void> | undefined;
  private closed = false;

  constructor(private readonly commit: CommitGroup) {}

  append(stream: string, expectedVersion: number, events: readonly NewEvent[]): Promise<void> {
    return new Promise((resolve, reject) => {
      if (this.closed) throw new StoreUnavailable('the store is closed');
      const bytes = checkAppend(stream, expectedVersion, events);
      this.waiting.push({ stream, expectedVersion, events, bytes, resolve, reject });
      this.draining ??= this.drain();
    });
  }

  async close(): Promise<void> {
    this.closed = true;
    await this.draining;
  }

  private async drain(): Promise<void> {
    do {
      // Lets every request that is already readable join the group.
      await nextTurn();
      await this.settle(this.takeGroup());
    } while (this.waiting.length > 0);
    this.draining = undefined;
  }

  private takeGroup(): WaitingAppend[] {
    let bytes = 0;
    const end = this.waiting.findIndex((append, index) => {
      bytes += append.bytes;
      return index === MAX_GROUP_APPENDS || bytes > MAX_GROUP_BYTES;
    });
    return this.waiting.splice(0, end === -1 ? this.waiting.length : end);
  }

  private async settle(group: readonly WaitingAppend[]): Promise<void> {
    try {
      const found = await this.commit(group);
      group.forEach(({ stream, expectedVersion, resolve, reject }, index) => {
        const version = found[index];
        if (version === expectedVersion) resolve();
        else if (version === undefined) reject(new Error(`the store gave no outcome for ${stream}`));
        else reject(new VersionConflict(stream, expectedVersion, version));
      });
    } catch (error) {
      // Otherwise each queued group would wait out a timeout of its own, one after the other.
      const queued = error instanceof StoreUnavailable ? this.waiting.splice(0) : [];
      for (const { reject } of [...group, ...queued]) reject(error);
    }
  }
}
