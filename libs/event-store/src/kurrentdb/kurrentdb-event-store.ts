import { checkAppend, checkLimit, checkRead, checkTruncation } from '../arguments';
import { AppendTooLarge, StoreUnavailable, VersionConflict } from '../errors';
import type { EventStore, NewEvent, Page, Position, StoredEvent } from '../event-store';
import { Grouping } from '../grouping';
import { listenAndPoll, Watchers } from '../watchers';
import { KurrentDbCommitOrder } from './kurrentdb-commit-order';
import type { KurrentDbConnection } from './kurrentdb-connection';
import { KurrentDbNumbering } from './kurrentdb-numbering';
import { formatPosition } from './kurrentdb-positions';
import { withoutPrefix } from './kurrentdb-records';
import { subscribeToAll } from './kurrentdb-requests';
import { type Schema, streamPrefix } from './kurrentdb-schema';
import { hideBefore, withoutHidden } from './kurrentdb-truncation';

/** Each is a call of its own, and thousands at once would be taken for a silent server. */
const LOOKUPS_AT_ONCE = 64;

export class KurrentDbEventStore implements EventStore {
  readonly start: Position;

  private readonly prefix: string;
  private readonly numbering: KurrentDbNumbering;
  private readonly commitOrder: KurrentDbCommitOrder;
  private readonly appending = new Set<Promise<unknown>>();
  private readonly watchers = new Watchers((wake) => this.lookOut(wake));
  private readonly lookups = new Grouping<readonly [stream: string, after: number], StoredEvent[]>(
    (asked) => Promise.all(asked.map(([stream, after]) => this.read(stream, after, 1))),
    () => LOOKUPS_AT_ONCE,
  );
  private closed = false;

  constructor(
    private readonly connection: KurrentDbConnection,
    schema: Schema,
  ) {
    this.prefix = streamPrefix(connection.url.namespace);
    this.numbering = new KurrentDbNumbering(connection, schema, `${this.prefix}$gaps`);
    // Starting at the store's first record skips whatever the server held before.
    this.start = this.numbering.format(this.numbering.start);
    this.commitOrder = new KurrentDbCommitOrder(connection, this.prefix, schema.origin.position);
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
    return records.map(({ event }) => withoutPrefix(event, this.prefix));
  }

  async hasEventsAfter(stream: string, version: number): Promise<boolean> {
    checkRead(stream, version, 1);
    return (await this.lookups.add([stream, version])).length > 0;
  }

  async truncate(stream: string, keptVersion: number): Promise<void> {
    checkTruncation(stream, keptVersion);
    const [kept] = await this.read(stream, keptVersion - 1, 1);
    if (kept?.version !== keptVersion) return;
    await this.numbering.keepPlacesBefore(this.prefix + stream, keptVersion);
    await hideBefore(this.connection, this.prefix + stream, keptVersion);
  }

  async readAll(position: Position, limit: number): Promise<Page> {
    checkLimit(limit);
    const { connection, numbering, prefix } = this;
    const after = numbering.parse(position);
    const { records, position: until } = await this.commitOrder.read(after.at, limit);
    const ofUsers = records.filter(
      ({ event }) => !event.stream.startsWith(`${prefix}$`) && !event.type.startsWith('$'),
    );
    const { events, end } = await numbering.number(ofUsers, after, until);
    // A page that reaches the log's end has whatever was kept, so a reader who keeps up pays for no more reads.
    const shown = records.length < limit ? events : await withoutHidden(connection, events);
    return { events: shown.map((event) => withoutPrefix(event, prefix)), position: numbering.format(end) };
  }

  sequenceAt(position: Position): number {
    return this.numbering.sequenceAt(this.numbering.parse(position));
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
