import { mkdirSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Database from 'better-sqlite3';
import { codeOf, messageOf } from '../error-code';
import { StoreMisconfigured, StoreUnavailable } from '../errors';

const LOCK_PATIENCE_MS = 2000;
/** Each commit rewrites an index page for every stream in it. Copying them back 8 times less often than by default gave a tenth more commands. */
const CHECKPOINT_PAGES = 8000;
const LOCKED = /^SQLITE_(BUSY|PROTOCOL)/;
const FAILING = /^SQLITE_(FULL|IOERR|CANTOPEN|READONLY|NOMEM|CORRUPT)/;

/** What a file holds, as its header's application id tells. */
export interface FileKind {
  readonly name: string;
  readonly applicationId: number;
  readonly synchronous: 'full' | 'normal';
}

/** One connection to a database file in WAL mode. */
export class SqliteFile {
  private constructor(readonly db: Database.Database) {}

  /** Opens or creates the file. One that belongs to something else is refused, and left as it was. */
  static async open(path: string, kind: FileKind): Promise<SqliteFile> {
    const file = new SqliteFile(connect(path));
    try {
      await file.run(() => file.claim(kind));
      return file;
    } catch (error) {
      file.db.close();
      throw codeOf(error) === 'SQLITE_NOTADB' ? notOfKind(path, kind) : error;
    }
  }

  /**
   * Runs `work`, again while another process holds the lock. SQLite's own busy timeout would wait by blocking the
   * event loop.
   */
  async run<T>(work: () => T | Promise<T>): Promise<T> {
    let deadline: number | undefined;
    for (;;) {
      if (!this.db.open) throw new StoreUnavailable('the store is closed');
      try {
        return await work();
      } catch (error) {
        const code = codeOf(error);
        if (FAILING.test(code)) throw this.unavailable(`${messageOf(error)} (${code})`, error);
        if (!LOCKED.test(code)) throw error;
        deadline ??= performance.now() + LOCK_PATIENCE_MS;
        if (performance.now() > deadline) throw this.unavailable('another process holds its lock', error);
      }
      // Uneven pauses keep two processes from meeting in step.
      await sleep(1 + Math.random() * 4);
    }
  }

  numberPragma(name: string): number {
    return Number(this.db.pragma(name, { simple: true }));
  }

  private claim(kind: FileKind): void {
    const { db } = this;
    const isClaimed = db.transaction(() => {
      const id = this.numberPragma('application_id');
      if (id === kind.applicationId) return true;
      if (id === 0 && db.prepare('select 1 from sqlite_schema').get() === undefined) return false;
      throw notOfKind(db.name, kind);
    })();
    if (db.pragma('journal_mode = wal', { simple: true }) !== 'wal') {
      throw new StoreMisconfigured(`${db.name} cannot use a write-ahead log: keep it on a local disk`);
    }
    configure(db, kind);
    if (!isClaimed) db.pragma(`application_id = ${kind.applicationId}`);
  }

  private unavailable(reason: string, cause: unknown): StoreUnavailable {
    return new StoreUnavailable(`${this.db.name} is unavailable: ${reason}`, { cause });
  }
}

/** What each connection has to be told for itself. */
export function configure(db: Database.Database, kind: FileKind): Database.Database {
  db.pragma(`synchronous = ${kind.synchronous}`);
  // On macOS a plain fsync leaves the data in the drive's cache. Other systems ignore this.
  db.pragma('fullfsync = on');
  db.pragma(`wal_autocheckpoint = ${CHECKPOINT_PAGES}`);
  return db;
}

function connect(path: string): Database.Database {
  try {
    mkdirSync(dirname(path), { recursive: true });
    if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) throw new Error('it is a folder');
    return new Database(path, { timeout: 0 });
  } catch (cause) {
    throw new StoreMisconfigured(`cannot open ${path}: ${messageOf(cause)}`, { cause });
  }
}

function notOfKind(path: string, kind: FileKind): StoreMisconfigured {
  return new StoreMisconfigured(`${path} is not a Skald ${kind.name}`);
}
