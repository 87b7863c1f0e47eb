import type { Statement } from 'better-sqlite3';
import { checkLimit, checkRead, checkTruncation, positionNumber } from '../arguments';
import { EVENT_COLUMNS, type EventRow, toEvent, toPage, truncateInSteps } from '../event-rows';
import type { EventStore, NewEvent, Page, Position, StoredEvent } from '../event-store';
import { GroupCommit } from '../group-commit';
import { groupLookup } from '../group-lookup';
import { Watchers } from '../watchers';
import { WriteCheck } from '../write-check';
import type { SqliteFile } from './sqlite-file';
import { SqliteWriter } from './sqlite-writer';
import type { SqliteWrites } from './sqlite-writes';

const POLL_MS = 25;

/** SQLite has one writer at a time, so row ids are already in commit order. The highest is never removed, so none recurs. */
export class SqliteEventStore implements EventStore {
  readonly start = '0';
  readonly hasEventsAfter: EventStore['hasEventsAfter'];

  private readonly selectStream: Statement<[string, number, number], EventRow>;
  private readonly selectAll: Statement<[number, number], EventRow>;
  private readonly selectHead: Statement<[], number | null>;
  private readonly selectDataVersion: Statement<[], number>;
  private readonly writer: SqliteWriter;
  private readonly writeCheck = new WriteCheck((events) => this.write('tryWriting', events));
  private readonly commits: GroupCommit;
  private readonly watchers = new Watchers((wake) => this.pollOtherConnections(wake));

  constructor(private readonly file: SqliteFile) {
    const { db } = file;
    const rows = <P extends unknown[]>(clauses: string): Statement<P, EventRow> =>
      // SQLite plans a query anew each time a bare `limit ?` is bound.
      db
        .prepare<P, EventRow>(`select ${EVENT_COLUMNS} from events ${clauses} limit cast(? as integer)`)
        .raw();
    this.selectStream = rows('where stream = ? and version > ? order by version');
    this.selectAll = rows('where position > ? order by position');
    this.selectHead = db.prepare<[], number | null>('select max(position) from events').pluck();
    this.selectDataVersion = db.prepare<[], number>('pragma data_version').pluck();

    const versionsOf = db
      .prepare<[string], number>(
        'select coalesce((select max(version) from events where stream = value), 0) from json_each(?) order by key',
      )
      .pluck();
    this.hasEventsAfter = groupLookup((streams) => file.run(() => versionsOf.all(JSON.stringify(streams))));

    this.writer = new SqliteWriter(db.name);
    this.commits = new GroupCommit(
      this.writeCheck.watching(async (appends) => {
        const found = await this.write('commit', appends);
        this.watchers.wake();
        return found;
      }),
    );
  }

  append(stream: string, expectedVersion: number, events: readonly NewEvent[]): Promise<void> {
    return this.commits.append(stream, expectedVersion, events);
  }

  read(stream: string, after: number, limit: number): Promise<StoredEvent[]> {
    return this.file.run(() => {
      checkRead(stream, after, limit);
      return this.selectStream.all(stream, after, limit).map(toEvent);
    });
  }

  async truncate(stream: string, kept: number): Promise<void> {
    checkTruncation(stream, kept);
    await truncateInSteps(() => this.write('truncateSome', { stream, kept }));
  }

  readAll(after: Position, limit: number): Promise<Page> {
    return this.file.run(() => {
      checkLimit(limit);
      return toPage(this.selectAll.all(positionNumber(after), limit), after);
    });
  }

  head(): Promise<Position> {
    return this.file.run(() => String(this.selectHead.get() ?? 0));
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
    // First, so that no write can start another thread.
    this.file.db.close();
    await this.writer.close();
  }

  private write<Name extends keyof SqliteWrites>(
    name: Name,
    argument: Parameters<SqliteWrites[Name]>[0],
  ): Promise<ReturnType<SqliteWrites[Name]>> {
    return this.file.run(() => this.writer.run(name, argument));
  }

  private pollOtherConnections(wake: () => void): () => void {
    let seen = this.dataVersion();
    const timer = setInterval(() => {
      const current = this.dataVersion();
      if (current !== seen) wake();
      seen = current;
    }, POLL_MS);
    return () => clearInterval(timer);
  }

  /** Changes when another connection commits. A failure counts as a change, and the woken reader reports it. */
  private dataVersion(): number | undefined {
    try {
      return this.selectDataVersion.get();
    } catch {
      return undefined;
    }
  }
}
