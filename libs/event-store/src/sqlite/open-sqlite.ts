import { rmSync } from 'node:fs';
import { resolve } from 'node:path';
import { StoreMisconfigured } from '../errors';
import type { Storage } from '../event-store';
import { SqliteEventStore } from './sqlite-event-store';
import { SqliteFile } from './sqlite-file';
import { withReadModelFile } from './sqlite-read-models';
import { EVENTS_FILE, migrate } from './sqlite-schema';

/** `location` is what follows `sqlite:` in the URL. */
export async function openSqlite(location: string): Promise<Storage> {
  const path = pathOf(location);
  const readModelPath = `${path.replace(/\.db$/, '')}.views.db`;
  // Read models that outlived their store describe events that the new one will never hold.
  const discardReadModels = (): void => {
    for (const suffix of ['', '-wal', '-shm']) rmSync(readModelPath + suffix, { force: true });
  };

  const file = await SqliteFile.open(path, EVENTS_FILE);
  try {
    const events = await file.run(() => {
      migrate(file, discardReadModels);
      return new SqliteEventStore(file);
    });
    return await withReadModelFile(events, readModelPath);
  } catch (error) {
    file.db.close();
    throw error;
  }
}

function pathOf(location: string): string {
  // Two slashes would name a host, three an absolute path.
  if (location === '' || location === ':memory:' || /^\/\/(?!\/)/.test(location)) {
    throw new StoreMisconfigured(
      'a SQLite store URL is sqlite: and a file path, such as sqlite:data/skald.db',
    );
  }
  return resolve(location);
}
