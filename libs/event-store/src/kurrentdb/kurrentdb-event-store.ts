import type {
  AllStreamSubscription,
  Filter,
  KurrentDBClient,
  RecordedEvent,
} from '@kurrent/kurrentdb-client';
import { checkAppend, checkLimit, checkRead } from '../arguments';
import { AppendTooLarge, StoreUnavailable, VersionConflict } from '../errors';
import type { EventStore, NewEvent, Page, Position, StoredEvent } from '../event-store';
import { listenAndPoll, Watchers } from '../watchers';
import type { KurrentDbConnection } from './kurrentdb-connection';
import { fromRecord, logPositionOf, positionOf, toRecord } from './kurrentdb-records';
import { schemaStream, streamPrefix } from './kurrentdb-schema';

/**
 * Followers read pages of `$all`. A subscription only wakes them, so its checkpoints, which can run ahead of its
 * events, and its gaps while it reconnects lose nothing.
 */
export class KurrentDbEventStore implements EventStore {
  readonly start: Position;

  private readonly prefix: string;
  private readonly schemaStream: string;
  private readonly filter: Filter;
  private readonly appending = new Set<Promise<unknown>>();
  private readonly watchers = new Watchers((wake) => this.lookOut(wake));
  private subscribed: { client: KurrentDBClient; subscription: AllStreamSubscription } | undefined;
  private closed = false;

  /** `origin` is the store's first record. Starting there skips whatever the server held before. */
  constructor(
    private readonly connection: KurrentDbConnection,
    origin: RecordedEvent,
  ) {
    this.start = positionOf(origin);
    this.prefix = streamPrefix(connection.url.namespace);
    this.schemaStream = schemaStream(connection.url.namespace);
    this.filter = connection.driver.streamNameFilter({ prefixes: [this.prefix] });
  }

  async append(stream: string, expectedVersion: number, events: readonly NewEvent[]): Promise<void> {
    if (this.closed) throw new StoreUnavailable('the store is closed');
    const bytes = checkAppend(stream, expectedVersion, events);
    const outcome = this.connection.append(this.prefix + stream, expectedVersion, events.map(toRecord));
    this.appending.add(outcome);
    const found = await outcome.finally(() => this.appending.delete(outcome));
    if (found === 'too large') throw new AppendTooLarge(bytes);
    if (found !== expectedVersion) throw new VersionConflict(stream, expectedVersion, found);
    this.watchers.wake();
  }

  async read(stream: string, after: number, limit: number): Promise<StoredEvent[]> {
    checkRead(stream, after, limit);
    const options = { fromRevision: BigInt(after), maxCount: limit, requiresLeader: true };
    const records = await this.connection.read((client) => client.readStream(this.prefix + stream, options));
    return records.map((record) => fromRecord(record, this.prefix));
  }

  async readAll(after: Position, limit: number): Promise<Page> {
    checkLimit(limit);
    // A read includes the record at its starting position.
    const options = { fromPosition: logPositionOf(after), maxCount: limit + 1, ...this.everyStream() };
    const records = (await this.connection.read((client) => client.readAll(options)))
      .filter((record) => positionOf(record) !== after)
      .slice(0, limit);
    const last = records.at(-1);
    return {
      events: records
        .filter((record) => this.isEvent(record))
        .map((record) => fromRecord(record, this.prefix)),
      position: last ? positionOf(last) : after,
    };
  }

  async head(): Promise<Position> {
    const options = {
      fromPosition: 'end',
      direction: 'backwards',
      maxCount: 1,
      ...this.everyStream(),
    } as const;
    const [last] = await this.connection.read((client) => client.readAll(options));
    return last ? positionOf(last) : this.start;
  }

  watch(listener: () => void): () => void {
    return this.watchers.add(listener);
  }

  async close(): Promise<void> {
    this.closed = true;
    this.watchers.close();
    await Promise.allSettled(this.appending);
    await this.connection.close();
  }

  private everyStream(): { filter: Filter; requiresLeader: true } {
    return { filter: this.filter, requiresLeader: true };
  }

  private isEvent({ streamId, type }: RecordedEvent): boolean {
    return streamId.startsWith(this.prefix) && streamId !== this.schemaStream && !type.startsWith('$');
  }

  private lookOut(wake: () => void): () => void {
    const stopPolling = listenAndPoll(() => this.subscribe(wake), wake);
    return () => {
      stopPolling();
      this.unsubscribe();
    };
  }

  /** Subscriptions do not reconnect, and one whose client was replaced ends without a word. */
  private subscribe(wake: () => void): void {
    const { client } = this.connection;
    if (this.subscribed?.client === client) return;
    this.unsubscribe();
    const subscription = client.subscribeToAll({ fromPosition: 'end', filter: this.filter });
    const lost = (): void => {
      if (this.subscribed?.subscription === subscription) this.unsubscribe();
    };
    subscription.on('confirmation', wake).on('data', wake).on('error', lost).on('end', lost);
    this.subscribed = { client, subscription };
  }

  private unsubscribe(): void {
    // It rejects only if the subscription never began.
    this.subscribed?.subscription.unsubscribe().catch(() => undefined);
    this.subscribed = undefined;
  }
}
