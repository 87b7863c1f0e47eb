import { checkAppend } from './arguments';
import { StoreUnavailable, VersionConflict } from './errors';
import { MAX_APPEND_BYTES, type NewEvent } from './event-store';
import { Grouping } from './grouping';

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

interface SizedAppend extends Append {
  readonly bytes: number;
}

// These bound how long one transaction holds the store's write lock.
const MAX_GROUP_APPENDS = 256;
const MAX_GROUP_BYTES = MAX_APPEND_BYTES;

/** Gathers the appends that arrive together, so that they share one flush to disk. */
export class GroupCommit {
  private readonly groups: Grouping<SizedAppend, number>;
  private closed = false;

  constructor(commit: CommitGroup) {
    this.groups = new Grouping<SizedAppend, number>(commit, fitting);
  }

  async append(stream: string, expectedVersion: number, events: readonly NewEvent[]): Promise<void> {
    if (this.closed) throw new StoreUnavailable('the store is closed');
    const bytes = checkAppend(stream, expectedVersion, events);
    const found = await this.groups.add({ stream, expectedVersion, events, bytes });
    if (found !== expectedVersion) throw new VersionConflict(stream, expectedVersion, found);
  }

  close(): Promise<void> {
    this.closed = true;
    return this.groups.drained();
  }
}

function fitting(appends: readonly SizedAppend[]): number {
  let bytes = 0;
  const end = appends.findIndex((append, index) => {
    bytes += append.bytes;
    return index === MAX_GROUP_APPENDS || bytes > MAX_GROUP_BYTES;
  });
  return end === -1 ? appends.length : end;
}
