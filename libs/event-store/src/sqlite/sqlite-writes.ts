import type { Database, Statement } from 'better-sqlite3';
import { truncation } from '../event-rows';
import type { NewEvent } from '../event-store';
import type { Append } from '../group-commit';
import { TRIAL_EVENT_BYTES, TRIAL_STREAM } from '../write-check';

/** All that changes the `events` table. Each call is one transaction, and returns once that is on the disk. */
export class SqliteWrites {
  private readonly selectVersion: Statement<[string], number | null>;
  private readonly insert: Statement<[string, number, string, string, string | null]>;
  private readonly remove: Statement<[{ stream: string; kept: number }]>;
  private readonly inTransaction: <Result>(work: () => Result) => Result;

  constructor(private readonly db: Database) {
    this.selectVersion = db
      .prepare<[string], number | null>('select max(version) from events where stream = ?')
      .pluck();
    this.insert = db.prepare(
      'insert into events (stream, version, type, data, metadata) values (?, ?, ?, ?, ?)',
    );
    this.remove = db.prepare(truncation('@stream', '@kept'));
    const transaction = db.transaction((work: () => unknown) => work());
    this.inTransaction = <Result>(work: () => Result): Result => transaction.immediate(work) as Result;
  }

  /** Returns the version that each append found. */
  commit(appends: readonly Append[]): number[] {
    return this.inTransaction(() => appends.map((append) => this.write(append)));
  }

  truncateSome(truncated: { stream: string; kept: number }): unknown[] {
    return this.remove.all(truncated);
  }

  /** It has to commit, because SQLite writes nothing to the disk for a transaction that is rolled back. */
  tryWriting(count: number): void {
    const { db } = this;
    const events = Array<NewEvent>(count).fill({ type: 'Tried', data: '0'.repeat(TRIAL_EVENT_BYTES) });
    this.inTransaction(() => {
      this.write({ stream: TRIAL_STREAM, expectedVersion: 0, events });
      db.prepare('delete from events where stream = ?').run(TRIAL_STREAM);
      // Rewrites the file's first page as it is.
      db.pragma(`user_version = ${Number(db.pragma('user_version', { simple: true }))}`);
    });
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
}
