import { setImmediate, setTimeout } from 'node:timers/promises';
import { type ServerWritableStream, status } from '@grpc/grpc-js';
import { ReadReq, ReadResp } from '../kurrentdb/kurrentdb-protocol';
import type { KurrentDbTestLog, LogRecord } from './kurrentdb-test-log';
import { checkpointBefore, nameOf, refusal, toResponse } from './kurrentdb-test-messages';

export type ReadCall = ServerWritableStream<ReadReq, ReadResp>;

const DEFAULT_WINDOW = 32;

/** Serves the test server's reads and subscriptions. As in the real one, `$all` has no index, and is scanned. */
export class KurrentDbTestReads {
  /** Those that have caught up. */
  readonly subscriptions = new Set<ReadCall>();
  /** How many records of `$all` have been looked at. */
  scanned = 0;
  /** Makes a scan as slow as that of a far longer log. */
  msPerRecord = 0;

  constructor(private readonly log: KurrentDbTestLog) {}

  async serve(call: ReadCall): Promise<void> {
    const options = call.request.getOptions()!;
    if (!isValid(options)) {
      return void call.emit('error', refusal(status.INVALID_ARGUMENT, 'Invalid options'));
    }
    if (options.hasSubscription()) return this.subscribe(call, options);
    if (options.hasAll()) await this.readAll(call, options);
    else this.readStream(call, options);
    call.end();
  }

  private readStream(call: ReadCall, options: ReadReq.Options): void {
    const identifier = options.getStream()!.getStreamIdentifier();
    const records = this.log.streams.get(nameOf(identifier));
    if (!records) {
      call.write(
        new ReadResp().setStreamNotFound(new ReadResp.StreamNotFound().setStreamIdentifier(identifier)),
      );
      return;
    }
    const from = Math.max(
      Number(options.getStream()!.getRevision()),
      this.log.truncatedBefore(nameOf(identifier)),
    );
    for (const record of records.slice(from, from + Number(options.getCount()))) {
      call.write(toResponse(record));
    }
  }

  /** It sends no checkpoints, and notices that it has sent enough only at the next match. */
  private async readAll(call: ReadCall, options: ReadReq.Options): Promise<void> {
    const matches = filterOf(options);
    const backwards = options.getReadDirection() === ReadReq.Options.ReadDirection.BACKWARDS;
    const start = this.indexAt(options) - (backwards ? 1 : 0);
    let count = Number(options.getCount());
    await this.scan(call, start, backwards ? -1 : 1, (record) => {
      if (!matches(record)) return true;
      if (count-- === 0) return false;
      call.write(toResponse(record));
      return true;
    });
  }

  private async subscribe(call: ReadCall, options: ReadReq.Options): Promise<void> {
    const matches = filterOf(options);
    const filter = options.getFilter();
    const interval = filter
      ? (filter.getMax() || DEFAULT_WINDOW) * filter.getCheckpointintervalmultiplier()
      : 0;
    const start = this.indexAt(options);
    const position = options.getAll()?.getPosition();
    let seen = 0;
    const send = (record: LogRecord): boolean => {
      if (++seen % interval === 0) call.write(checkpointBefore(record));
      // Unlike a read, it leaves out the record at its position.
      const isStart = String(record.position) === position?.getPreparePosition();
      if (matches(record) && !isStart) call.write(toResponse(record));
      return true;
    };

    call.write(
      new ReadResp().setConfirmation(new ReadResp.SubscriptionConfirmation().setSubscriptionId('all')),
    );
    await this.scan(call, start, 1, send, () => {
      call.write(new ReadResp().setCaughtUp(new ReadResp.CaughtUp()));
      this.log.on('record', send);
      this.subscriptions.add(call);
      call.on('close', () => {
        this.log.off('record', send);
        this.subscriptions.delete(call);
      });
    });
  }

  /** It keeps to the client's pace, and other calls go on meanwhile. `atEnd` runs before anything more can be written. */
  private async scan(
    call: ReadCall,
    start: number,
    step: 1 | -1,
    wantsMore: (record: LogRecord) => boolean,
    atEnd?: () => void,
  ): Promise<void> {
    for (let index = start, seen = 1; !call.cancelled; index += step, seen++) {
      const record = this.log.all[index];
      if (!record) return atEnd?.();
      this.scanned++;
      if (!wantsMore(record)) return;
      if (seen % DEFAULT_WINDOW > 0) continue;
      await (this.msPerRecord > 0 ? setTimeout(this.msPerRecord * DEFAULT_WINDOW) : setImmediate());
      if (call.writableNeedDrain) await drained(call);
    }
  }

  /** Of the first record at or after the position asked for. */
  private indexAt(options: ReadReq.Options): number {
    if (options.getAll()?.hasEnd()) return this.log.all.length;
    const from = BigInt(options.getAll()?.getPosition()?.getCommitPosition() ?? 0);
    return this.log.all.findLastIndex(({ position }) => position < from) + 1;
  }
}

function drained(call: ReadCall): Promise<void> {
  return new Promise((resolve) => {
    const done = () => (call.off('drain', done).off('close', done), resolve());
    call.on('drain', done).on('close', done);
  });
}

function filterOf(options: ReadReq.Options): (record: LogRecord) => boolean {
  const prefixes = options.getFilter()?.getStreamIdentifier()?.getPrefixList() ?? [''];
  return ({ stream }) => prefixes.some((prefix) => stream.startsWith(prefix));
}

/** The real server has no default for any of these. */
function isValid(options: ReadReq.Options): boolean {
  if (!options.hasUuidOption() || !(options.hasCount() || options.hasSubscription())) return false;
  const filter = options.getFilter();
  if (!filter) return options.hasNoFilter();
  const hasInterval = !options.hasSubscription() || filter.getCheckpointintervalmultiplier() > 0;
  return options.hasAll() && (filter.hasMax() || filter.hasCount()) && hasInterval;
}
