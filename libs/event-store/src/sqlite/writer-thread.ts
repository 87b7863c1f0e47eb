import { parentPort, workerData } from 'node:worker_threads';
import Database from 'better-sqlite3';
import { codeOf, messageOf } from '../error-code';
import { configure } from './sqlite-file';
import { EVENTS_FILE } from './sqlite-schema';
import type { Outcome, Write } from './sqlite-writer';
import { SqliteWrites } from './sqlite-writes';

let db: Database.Database | undefined;
let writes: SqliteWrites | undefined;

function perform({ name, argument }: Write): Outcome {
  try {
    db ??= new Database(workerData as string, { timeout: 0, fileMustExist: true });
    writes ??= new SqliteWrites(configure(db, EVENTS_FILE));
    return { result: writes[name](argument as never) };
  } catch (error) {
    // A copy of the error itself would lack its code.
    return { failure: { code: codeOf(error), message: messageOf(error) } };
  }
}

parentPort?.on('message', (write: Write | 'close') => {
  if (write !== 'close') return parentPort?.postMessage(perform(write));
  db?.close();
  parentPort?.close();
});
