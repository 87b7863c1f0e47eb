import { NodeFailure } from './kurrentdb-failures';
import type { KurrentDbNode } from './kurrentdb-node';
import { bytesBetween, isAfter, type LogPosition, positionIn } from './kurrentdb-positions';
import { type LogRecord, recordIn } from './kurrentdb-records';
import { readAll, subscribeToAll } from './kurrentdb-requests';

/** Some 10,000 of the smallest records, which the server passes over well within the time that it may be silent. */
export const SHORT_SCAN_BYTES = 1024 * 1024;

export interface Scan {
  readonly prefix: string;
  readonly after: LogPosition;
  /** The log's last record, as of just before the scan. */
  readonly end: LogPosition;
  readonly limit: number;
  /** Told that there is no match between the last one, if any, and `until`. */
  readonly onProgress: (last: LogRecord | undefined, until: LogPosition) => void;
}

/** Finds `limit` records of the streams with a prefix, or else all of them up to `end` at least. */
export async function scan(node: KurrentDbNode, request: Scan): Promise<LogRecord[]> {
  const { after, end, limit, onProgress } = request;
  if (!isAfter(end, after)) return [];
  const records = await (bytesBetween(after, end) <= SHORT_SCAN_BYTES ? byReading : bySubscribing)(
    node,
    request,
  );
  if (records.length < limit) onProgress(records.at(-1), end);
  return records;
}

async function byReading(node: KurrentDbNode, { prefix, after, limit }: Scan): Promise<LogRecord[]> {
  const records = await node.read(readAll(prefix, after, limit + 1));
  return records.filter(({ position }) => isAfter(position, after)).slice(0, limit);
}

/** It costs the server more than a read, but only a subscription sends checkpoints, which show that it is at work. */
async function bySubscribing(node: KurrentDbNode, request: Scan): Promise<LogRecord[]> {
  const { prefix, after, end, limit, onProgress } = request;
  const records: LogRecord[] = [];
  let reached = after;
  const wantsMore = (): boolean => records.length < limit && isAfter(end, reached);

  await node.readWhile(subscribeToAll(prefix, after), (response) => {
    const record = recordIn(response);
    const checkpoint = response.getCheckpoint();
    if (record) {
      records.push(record);
      reached = record.position;
    } else if (checkpoint) {
      reached = positionIn(checkpoint);
      onProgress(records.at(-1), reached);
    } else if (response.hasCaughtUp()) {
      reached = end;
    }
    return wantsMore();
  });
  if (wantsMore()) {
    throw new NodeFailure(`a subscription ended early (${node.address})`, undefined, undefined);
  }
  return records;
}
