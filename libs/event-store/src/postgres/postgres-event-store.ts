import { checkLimit, checkRead, checkTruncation, positionNumber } from '../arguments';
import { EVENT_COLUMNS, type EventRow, toEvent, toPage, truncateInSteps, truncation } from '../event-rows';
import type { EventStore, NewEvent, Page, Position, StoredEvent } from '../event-store';
import { type Append, GroupCommit } from '../group-commit';
import { groupLookup } from '../group-lookup';
import { listenAndPoll, Watchers } from '../watchers';
import { TRIAL_EVENT_BYTES, TRIAL_STREAM, WriteCheck } from '../write-check';
import { PostgresPool, type PostgresTarget } from './postgres-pool';
import { COMMIT_CHANNEL } from './postgres-schema';
import { textArray } from './text-array';

const READ_CONNECTIONS = 4;

const SELECT_STREAM = `select ${EVENT_COLUMNS} from events
  where stream = $1 and version > $2::bigint order by version limit $3`;
const SELECT_ALL = `select ${EVENT_COLUMNS} from events where position > $1 order by position limit $2`;
const SELECT_VERSIONS = `select coalesce(
    (select version from events where stream = wanted.stream order by version desc limit 1), 0)
  from unnest($1::text[]) with ordinality as wanted (stream, n) order by n`;
/** It locks its rows in order, or two servers that truncate one stream would deadlock. */
const TRUNCATE = truncation('$1', '$2::bigint', 'for update');

/** One statement, so that the counter is not held across the network. The handled error undoes the append. */
const trialOf = (events: number): string => `do $$ begin
    perform append_events('{${TRIAL_STREAM}}', '{0}', '{${events}}',
      array_fill('Tried'::text, '{${events}}'), array_fill(repeat('0', ${TRIAL_EVENT_BYTES}), '{${events}}'), '{}');
    raise sqlstate 'SK000';
  exception when sqlstate 'SK000' then null;
  end $$`;

export class PostgresEventStore implements EventStore {
  readonly start = '0';
  readonly hasEventsAfter = groupLookup(async (streams) =>
    (await this.readers.rows<[number]>('versions', SELECT_VERSIONS, [streams])).flat(),
  );

  private readonly readers: PostgresPool;
  /** Apart from the readers, so that a commit never queues behind them. */
  private readonly writer: PostgresPool;
  private readonly writeCheck = new WriteCheck((events) => this.tryWriting(events));
  private readonly commits = new GroupCommit(this.writeCheck.watching((appends) => this.commit(appends)));
  private readonly watchers = new Watchers((wake) => listenAndPoll(() => this.listen(), wake));
  private isListening = false;

  /** `listener` is a pool of one connection, which its owner closes. */
  constructor(
    target: PostgresTarget,
    private readonly listener: PostgresPool,
  ) {
    this.readers = new PostgresPool(target, READ_CONNECTIONS);
    this.writer = new PostgresPool(target, 1);
    listener.pool.on('connect', (client) => {
      this.isListening = false;
      client.on('notification', () => this.watchers.wake());
    });
  }

  append(stream: string, expectedVersion: number, events: readonly NewEvent[]): Promise<void> {
    return this.commits.append(stream, expectedVersion, events);
  }

  async read(stream: string, after: number, limit: number): Promise<StoredEvent[]> {
    checkRead(stream, after, limit);
    const rows = await this.readers.rows<EventRow>('read_stream', SELECT_STREAM, [stream, after, limit]);
    return rows.map(toEvent);
  }

  async truncate(stream: string, keptVersion: number): Promise<void> {
    checkTruncation(stream, keptVersion);
    await truncateInSteps(() => this.readers.rows('truncate', TRUNCATE, [stream, keptVersion]));
  }

  async readAll(after: Position, limit: number): Promise<Page> {
    checkLimit(limit);
    const rows = await this.readers.rows<EventRow>('read_all', SELECT_ALL, [positionNumber(after), limit]);
    return toPage(rows, after);
  }

  async head(): Promise<Position> {
    const [row] = await this.readers.rows<[number | null]>('head', 'select max(position) from events');
    return String(row?.[0] ?? 0);
  }

  sequenceAt(position: Position): number {
    return positionNumber(position);
  }

  checkWritable(): Promise<void> {
    return this.writeCheck.run();
  }

  watch(listener: () => void): () => void {
    return this.watchers.add(listener);
  }

  async close(): Promise<void> {
    this.watchers.close();
    await this.commits.close();
    await Promise.all([this.readers.close(), this.writer.close()]);
  }

  private async commit(appends: readonly Append[]): Promise<number[]> {
    const events = appends.flatMap((append) => append.events);
    const [row] = await this.writer.rows<[number[]]>(
      'append_events',
      'select append_events($1, $2, $3, $4, $5, $6)',
      [
        appends.map((append) => append.stream),
        appends.map((append) => append.expectedVersion),
        appends.map((append) => append.events.length),
        events.map((event) => event.type),
        textArray(events.map((event) => event.data)),
        textArray(events.map((event) => event.metadata)),
      ],
    );
    this.watchers.wake();
    return row?.[0] ?? [];
  }

  private async tryWriting(events: number): Promise<void> {
    await this.writer.rows(`trial_of_${events}`, trialOf(events));
  }

  /** Listening twice changes nothing, so one statement both proves the connection and replaces a lost one. */
  private async listen(): Promise<void> {
    await this.listener.rows('listen', `listen ${COMMIT_CHANNEL}`);
    if (!this.isListening) this.watchers.wake();
    this.isListening = true;
  }
}
