import { join } from 'node:path';
import Database from 'better-sqlite3';
import type { Server } from './server';

/** Opens a server's SQLite store, or its read models, as someone with access to the disk could. */
export function withStoreFile<Result>(
  server: Server,
  work: (db: Database.Database) => Result,
  file = 'skald.db',
): Result {
  const db = new Database(join(server.env.SKALD_DATA, file), { fileMustExist: true });
  try {
    return work(db);
  } finally {
    db.close();
  }
}

export function withReadModels<Result>(server: Server, work: (db: Database.Database) => Result): Result {
  return withStoreFile(server, work, 'skald.views.db');
}

export function countStored(server: Server): number {
  return withStoreFile(server, (db) => db.prepare('select count(*) from events').pluck().get() as number);
}
