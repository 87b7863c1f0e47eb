import type { Database, Statement } from 'better-sqlite3';
import {
  CompiledQuery,
  type DatabaseConnection,
  Kysely,
  SqliteAdapter,
  type SqliteDatabase,
  SqliteDriver,
  SqliteIntrospector,
  SqliteQueryCompiler,
  type TransactionSettings,
} from 'kysely';
import { LRUCache } from 'lru-cache';
import type { EventStore, Storage } from '../event-store';
import { GuardedDriver } from '../guarded-driver';
import { type FileKind, SqliteFile } from './sqlite-file';

const READ_MODELS_FILE: FileKind = {
  name: 'read-model file',
  applicationId: 0x534b4c56, // "SKLV"
  // In WAL mode a power cut may then undo the last transactions, but cannot corrupt the file.
  synchronous: 'normal',
};

const KEPT_SQL_CHARACTERS = 100_000;

/** Completes an event store with read models in a file of their own. Closes the store if that fails. */
export async function withReadModelFile(
  events: EventStore & { close(): Promise<void> },
  path: string,
): Promise<Storage> {
  const file = await SqliteFile.open(path, READ_MODELS_FILE).catch(async (error: unknown) => {
    await events.close();
    throw error;
  });
  const readModels = new Kysely<unknown>({
    dialect: {
      createDriver: () => new GuardedDriver(new SharedFileDriver(file.db), (call) => file.run(call)),
      createAdapter: () => new TransactionalAdapter(),
      createQueryCompiler: () => new SqliteQueryCompiler(),
      createIntrospector: (db) => new SqliteIntrospector(db),
    },
  });
  return {
    events,
    readModels,
    async close() {
      await events.close();
      file.db.close();
    },
  };
}

/** Kysely prepares a statement each time that it runs one. A query with a parameter for each of many rows seldom recurs. */
function withStatementsKept(db: Database): SqliteDatabase {
  const statements = new LRUCache<string, Statement>({
    maxSize: KEPT_SQL_CHARACTERS,
    maxEntrySize: KEPT_SQL_CHARACTERS / 100,
    sizeCalculation: (_, sql): number => sql.length,
    memoMethod: (sql): Statement => db.prepare(sql),
  });
  return {
    prepare: (sql) => statements.memo(sql),
    close: () => db.close(),
    get inTransaction(): boolean {
      return db.inTransaction;
    },
  };
}

/** Kysely's driver, made fit for a file that other processes write too. */
class SharedFileDriver extends SqliteDriver {
  constructor(private readonly database: Database) {
    super({ database: withStatementsKept(database) });
  }

  /** A transaction that reads before it takes the write lock fails for good if another process wrote between. */
  override async beginTransaction(
    connection: DatabaseConnection,
    settings?: TransactionSettings,
  ): Promise<void> {
    const begin = settings?.accessMode === 'read only' ? 'begin' : 'begin immediate';
    await connection.executeQuery(CompiledQuery.raw(begin));
  }

  /** After a full disk SQLite has rolled back already, and asking again would hide that cause. */
  override async rollbackTransaction(connection: DatabaseConnection): Promise<void> {
    if (this.database.inTransaction) await super.rollbackTransaction(connection);
  }
}

/** Makes Kysely migrate in one transaction, so that a crash leaves no half and two processes take turns. */
class TransactionalAdapter extends SqliteAdapter {
  override get supportsTransactionalDdl(): boolean {
    return true;
  }
}
