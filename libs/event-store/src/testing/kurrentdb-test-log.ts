import { randomUUID } from 'node:crypto';
import { EventEmitter } from 'node:events';

export interface ProposedRecord {
  readonly id: string;
  readonly type: string;
  readonly contentType: string;
  readonly data: Uint8Array;
  readonly metadata: Uint8Array;
}

export interface LogRecord extends ProposedRecord {
  readonly stream: string;
  readonly revision: number;
  readonly position: bigint;
}

/** Real positions are byte offsets, with gaps. These also start past what a JavaScript number can hold. */
const FIRST_POSITION = 2n ** 53n + 1n;
const RECORD_OVERHEAD = 137;

/** What the KurrentDB test server holds, in memory. It emits `record` for each one written. */
export class KurrentDbTestLog extends EventEmitter {
  readonly all: LogRecord[] = [];
  readonly streams = new Map<string, LogRecord[]>();

  private nextPosition = FIRST_POSITION;

  /** `expected` is the last revision: -1 for no stream, undefined for any. Returns the last record, or nothing. */
  append(stream: string, expected: number | undefined, proposed: ProposedRecord[]): LogRecord | undefined {
    const records = this.streams.get(stream) ?? [];
    if (expected !== undefined && expected !== records.length - 1) {
      // As in the real server, the same ids at the same revision are a retry, whatever their payloads.
      const isRetry = proposed.every(({ id }, index) => records[expected + 1 + index]?.id === id);
      return isRetry ? records[expected + proposed.length] : undefined;
    }
    const written = proposed.map((record) => this.write(stream, record));
    // The real log has system records between the users' ones.
    const empty = new Uint8Array();
    this.write('$stats', {
      id: randomUUID(),
      type: '$statsCollected',
      contentType: 'application/json',
      data: empty,
      metadata: empty,
    });
    return written.at(-1);
  }

  /** The first revision that a stream's `$tb` lets be read. */
  truncatedBefore(stream: string): number {
    const settings = this.streams.get(`$$${stream}`)?.at(-1);
    return settings?.type === '$metadata' ? (JSON.parse(Buffer.from(settings.data).toString()).$tb ?? 0) : 0;
  }

  /** Takes truncated records out of `$all`, where they are until then. The others keep their positions. */
  scavenge(): void {
    const kept = this.all.filter(({ stream, revision }) => revision >= this.truncatedBefore(stream));
    this.all.splice(0, Infinity, ...kept);
  }

  /** Writes as another program would. */
  plant(stream: string, type: string, count = 1, bytesEach = 1): void {
    const [data, metadata] = [new Uint8Array(bytesEach).fill(49), new Uint8Array()];
    const record = () => ({ id: randomUUID(), type, contentType: 'application/json', data, metadata });
    this.append(stream, undefined, Array.from({ length: count }, record));
  }

  private write(stream: string, proposed: ProposedRecord): LogRecord {
    const records = this.streams.get(stream) ?? [];
    const record = { ...proposed, stream, revision: records.length, position: this.nextPosition };
    this.nextPosition += BigInt(RECORD_OVERHEAD + proposed.data.length + proposed.metadata.length);
    records.push(record);
    this.streams.set(stream, records);
    this.all.push(record);
    this.emit('record', record);
    return record;
  }
}
