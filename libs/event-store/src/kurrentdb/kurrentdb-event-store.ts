import { checkAppend, checkLimit, checkRead } from '../arguments';
import { AppendTooLarge, StoreUnavailable, VersionConflict } from '../errors';
import type { EventStore, NewEvent, Page, Position, StoredEvent } from '../event-store';
import { listenAndPoll, Watchers } from '../watchers';
import { KurrentDbCommitOrder } from './kurrentdb-commit-order';
import type { KurrentDbConnection } from './kurrentdb-connection';
import { formatPosition, parsePosition } from './kurrentdb-positions';
import { type LogRecord, withoutPrefix } from './kurrentdb-records';
import { subscribeToAll } from './kurrentdb-requests';
import { schemaStream, streamPrefix } from './kurrentdb-schema';

export class KurrentDbEventStore implements EventStore {
  readonly start: Position;

  private readonly prefix: string;
  private readonly schemaStream: string;
  private readonly commitOrder: KurrentDbCommitOrder;
  private readonly appending = new Set<Promise<unknown>>();
  private readonly watchers = new Watchers((wake) => this.lookOut(wake));
  private closed = false;

  /** `origin` is the store's first record. Starting there skips whatever the server held before. */
  constructor(
    private readonly connection: KurrentDbConnection,
    origin: LogRecord,
  ) {
    this.start = formatPosition(origin.position);
    this.prefix = streamPrefix(connection.url.namespace);
    this.schemaStream = schemaStream(connection.url.namespace);
    this.commitOrder = new KurrentDbCommitOrder(connection, this.prefix, origin.position);
  }

  async append(stream: string, expectedVersion: number, events: readonly NewEvent[]): Promise<void> {
    if (this.closed) throw new StoreUnavailable('the store is closed');
    const bytes = checkAppend(stream, expectedVersion, events);
    const outcome = this.connection.append(this.prefix + stream, expectedVersion, events);
    this.appending.add(outcome);
    const found = await outcome.finally(() => this.appending.delete(outcome));
    if (found === 'too large') throw new AppendTooLarge(bytes);
    if (found !== expectedVersion) throw new VersionConflict(stream, expectedVersion, found);
    this.watchers.wake();
  }

  async read(stream: string, after: number, limit: number): Promise<StoredEvent[]> {
    checkRead(stream, after, limit);
    const records = await this.connection.read(this.prefix + stream, after, limit);
    return records.map((record) => withoutPrefix(record, this.prefix));
  }

  async readAll(after: Position, limit: number): Promise<Page> {
    checkLimit(limit);
    const { records, position } = await this.commitOrder.read(parsePosition(after), limit);
    return {
      events: records
        .filter(({ event }) => event.stream !== this.schemaStream && !event.type.startsWith('$'))
        .map((record) => withoutPrefix(record, this.prefix)),
      position: formatPosition(position),
    };
  }

  async head(): Promise<Position> {
    return formatPosition(await this.commitOrder.head());
  }

  watch(listener: () => void): () => void {
    return this.watchers.add(listener);
  }

  async close(): Promise<void> {
    this.closed = true;
    this.watchers.close();
    await Promise.allSettled(this.appending);
    this.connection.close();
  }

  /** The subscription only wakes readers, so nothing is lost while it is being renewed. */
  private lookOut(wake: () => void): () => void {
    const stop = new AbortController();
    const subscribe = (): Promise<void> =>
      this.connection.call((leader) =>
        leader.listen(subscribeToAll(this.prefix, 'end'), stop.signal, (response) => {
          if (response.hasConfirmation() || response.hasEvent()) wake();
        }),
      );
    const stopPolling = listenAndPoll(subscribe, wake);
    return () => {
      stopPolling();
      stop.abort();
    };
  }
}
