import { resolve } from 'node:path';
import { StoreMisconfigured, StoreUnavailable } from '../errors';
import type { Storage } from '../event-store';
import { withReadModelFile } from '../sqlite/sqlite-read-models';
import { KurrentDbConnection } from './kurrentdb-connection';
import { KurrentDbEventStore } from './kurrentdb-event-store';
import { establish } from './kurrentdb-schema';
import { parseKurrentDbUrl } from './kurrentdb-url';

export async function openKurrentDb(url: string, dataFolder: string): Promise<Storage> {
  const parsed = parseKurrentDbUrl(url);
  const driver = await import('@kurrent/kurrentdb-client');
  const connection = new KurrentDbConnection(driver, parsed);
  try {
    const origin = await establish(connection);
    // Named for the store, so that one store's read models are never taken for another's.
    const readModelPath = resolve(dataFolder, `kurrentdb-${origin.id}.views.db`);
    return await withReadModelFile(new KurrentDbEventStore(connection, origin), readModelPath);
  } catch (error) {
    await connection.close();
    if (error instanceof StoreUnavailable && error.cause instanceof driver.AccessDeniedError) {
      throw new StoreMisconfigured(`${parsed.label} refused the user name or password`, {
        cause: error.cause,
      });
    }
    throw error;
  }
}
