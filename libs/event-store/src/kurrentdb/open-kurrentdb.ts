import { resolve } from 'node:path';
import type { Storage } from '../event-store';
import { withReadModelFile } from '../sqlite/sqlite-read-models';
import { KurrentDbConnection } from './kurrentdb-connection';
import { KurrentDbEventStore } from './kurrentdb-event-store';
import { establish } from './kurrentdb-schema';
import { parseKurrentDbUrl } from './kurrentdb-url';

export async function openKurrentDb(url: string, dataFolder: string): Promise<Storage> {
  const connection = new KurrentDbConnection(parseKurrentDbUrl(url));
  try {
    const schema = await establish(connection);
    // Named for the store, so that one store's read models are never taken for another's.
    const readModelPath = resolve(dataFolder, `kurrentdb-${schema.origin.id}.views.db`);
    return await withReadModelFile(new KurrentDbEventStore(connection, schema), readModelPath);
  } catch (error) {
    connection.close();
    throw error;
  }
}
