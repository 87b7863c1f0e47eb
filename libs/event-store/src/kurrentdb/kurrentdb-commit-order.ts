import { LRUCache } from 'lru-cache';
import type { KurrentDbConnection } from './kurrentdb-connection';
import type { KurrentDbNode } from './kurrentdb-node';
import { bytesBetween, formatPosition, isAfter, type LogPosition } from './kurrentdb-positions';
import type { LogRecord } from './kurrentdb-records';
import { readLastRecord } from './kurrentdb-requests';
import { scan, SHORT_SCAN_BYTES } from './kurrentdb-scan';

/** A part of the log that has none of the store's records. It leaves out `after`, and includes `until`. */
interface Gap {
  readonly after: LogPosition;
  readonly until: LogPosition;
}

/**
 * A page's position moves past a gap this long, so that a reader who stores it need not cross the gap again after a
 * restart. It must not move past every gap, or on a busy server no reader would ever find that there is nothing more.
 */
export const LONG_GAP_BYTES = 16 * 1024 * 1024;

/** The store's records in `$all`, among other programs'. It remembers the gaps, so that polling scans each only once. */
export class KurrentDbCommitOrder {
  /** By the position that each follows, which is what a reader who has caught up asks for again. */
  private readonly gaps = new LRUCache<string, Gap>({ max: 1000 });
  private latestGap: Gap;

  constructor(
    private readonly connection: KurrentDbConnection,
    private readonly prefix: string,
    private readonly origin: LogPosition,
  ) {
    this.latestGap = { after: origin, until: origin };
  }

  /** There are fewer than `limit` records only at the end of the log, since readers take a short page for the last. */
  read(after: LogPosition, limit: number): Promise<{ records: LogRecord[]; position: LogPosition }> {
    return this.connection.call(async (leader) => {
      const end = (await lastRecord(leader))?.position ?? this.origin;
      const records = await this.scan(leader, after, end, limit);
      const last = records.at(-1)?.position ?? after;
      return { records, position: records.length < limit ? finalPosition(last, end) : last };
    });
  }

  /** The store's last record if a short scan finds it, and otherwise the log's, which nothing follows either. */
  head(): Promise<LogPosition> {
    return this.connection.call(async (leader) => {
      const last = await lastRecord(leader);
      if (!last) return this.origin;
      const { after, until } = this.latestGap;
      const end = last.position;
      if (last.event.stream.startsWith(this.prefix) || bytesBetween(until, end) > SHORT_SCAN_BYTES) {
        return end;
      }
      const records = await this.scan(leader, after, end, Number.MAX_SAFE_INTEGER);
      return finalPosition(records.at(-1)?.position ?? after, end);
    });
  }

  private scan(
    leader: KurrentDbNode,
    after: LogPosition,
    end: LogPosition,
    limit: number,
  ): Promise<LogRecord[]> {
    return scan(leader, {
      prefix: this.prefix,
      after: this.endOfGap(after),
      end,
      limit,
      onProgress: (last, until) => this.remember({ after: last?.position ?? after, until }),
    });
  }

  private endOfGap(from: LogPosition): LogPosition {
    const { after, until } = this.latestGap;
    if (!isAfter(after, from) && isAfter(until, from)) return until;
    return this.gaps.get(formatPosition(from))?.until ?? from;
  }

  private remember(gap: Gap): void {
    // A scan can find records that were committed after it had looked up the log's end.
    if (isAfter(gap.after, gap.until)) return;
    if (isAfter(gap.until, this.endOfGap(gap.after))) this.gaps.set(formatPosition(gap.after), gap);
    if (isAfter(gap.until, this.latestGap.until)) this.latestGap = gap;
  }
}

function finalPosition(lastOfStore: LogPosition, end: LogPosition): LogPosition {
  return bytesBetween(lastOfStore, end) > LONG_GAP_BYTES ? end : lastOfStore;
}

async function lastRecord(leader: KurrentDbNode): Promise<LogRecord | undefined> {
  return (await leader.read(readLastRecord()))[0];
}
