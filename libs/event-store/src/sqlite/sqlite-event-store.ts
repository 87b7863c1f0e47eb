import type { Statement } from 'better-sqlite3';
import { checkLimit, checkRead, checkTruncation, positionNumber } from '../arguments';
import { EVENT_COLUMNS, type EventRow, toEvent, toPage, truncateInSteps, truncation } from '../event-rows';
import type { EventStore, NewEvent, Page, Position, StoredEvent } from '../event-store';
import { type Append, GroupCommit } from '../group-commit';
import { groupLookup } from '../group-lookup';
import { Watchers } from '../watchers';
import { TRIAL_EVENT_BYTES, TRIAL_STREAM, WriteCheck } from '../write-check';
import type { SqliteFile } from './sqlite-file';

const POLL_MS = 25;

/** SQLite has one writer at a time, so row ids are already in commit order. The highest is never removed, so none recurs. */
export class SqliteEventStore implements EventStore {
  readonly start = '0';
  readonly hasEventsAfter: EventStore['hasEventsAfter'];

  private readonly selectStream: Statement<[string, number, number], EventRow>;
  private readonly selectAll: Statement<[number, number], EventRow>;
  private readonly selectHead: Statement<[], number | null>;
  private readonly selectVersion: Statement<[string], number | null>;
  private readonly selectDataVersion: Statement<[], number>;
  private readonly insert: Statement<[string, number, string, string, string | null]>;
  private readonly remove: Statement<[{ stream: string; kept: number }]>;
  private readonly writeCheck = new WriteCheck((events) => this.tryWriting(events));
  private readonly commits: GroupCommit;
  private readonly watchers = new Watchers((wake) => this.pollOtherProcesses(wake));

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
    this.selectVersion = db
      .prepare<[string], number | null>('select max(version) from events where stream = ?')
      .pluck();
    this.selectDataVersion = db.prepare<[], number>('pragma data_version').pluck();
    this.insert = db.prepare(
      'insert into events (stream, version, type, data, metadata) values (?, ?, ?, ?, ?)',
    );
    this.remove = db.prepare(truncation('@stream', '@kept'));

    const versionsOf = db
      .prepare<[string], number>(
        'select coalesce((select max(version) from events where stream = value), 0) from json_each(?) order by key',
      )
      .pluck();
    this.hasEventsAfter = groupLookup((streams) => file.run(() => versionsOf.all(JSON.stringify(streams))));

    const transaction = db.transaction((appends: readonly Append[]) => appends.map((one) => this.write(one)));
    this.commits = new GroupCommit(
      this.writeCheck.watching(async (appends) => {
        const found = await file.run(() => transaction.immediate(appends));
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
    await truncateInSteps(() => this.file.run(() => this.remove.all({ stream, kept })));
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
    this.file.db.close();
  }

  private write({ stream, expectedVersion, events }: Append): number {
    const found = this.selectVersion.get(stream) ?? 0;
    if (found === expectedVersion) {
      events.forEach(({ type, data, metadata }, index) => {
        this.insert.run(stream, found + index + 1, type, data, metadata ?? null);
      });
    }
    return found;
  }

  /** It has to commit, because SQLite writes nothing to the disk for a transaction that is rolled back. */
  private tryWriting(count: number): Promise<void> {
    const { db } = this.file;
    const events = Array<NewEvent>(count).fill({ type: 'Tried', data: '0'.repeat(TRIAL_EVENT_BYTES) });
    return this.file.run(() =>
      db
        .transaction(() => {
          this.write({ stream: TRIAL_STREAM, expectedVersion: 0, events });
          db.prepare('delete from events where stream = ?').run(TRIAL_STREAM);
          // Rewrites the file's first page as it is.
          db.pragma(`user_version = ${this.file.numberPragma('user_version')}`);
        })
        .immediate(),
    );
  }

  private pollOtherProcesses(wake: () => void): () => void {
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
