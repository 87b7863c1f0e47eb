import { openStorage } from '@skald/event-store';
import type { Storage } from '@skald/event-store';
import { readEverything } from '@skald/event-store/testing/test-storage';
import { sql } from 'kysely';
import type { Server } from './server';

/** Opens a server's store and read models, whichever kind they are. */
export async function withStorage<Result>(
  { env }: Pick<Server, 'env'>,
  work: (storage: Storage) => Promise<Result>,
): Promise<Result> {
  const storage = await openStorage(env.SKALD_STORE || `sqlite:${env.SKALD_DATA}/skald.db`, {
    dataFolder: env.SKALD_DATA,
  });
  return work(storage).finally(() => storage.close());
}

/** Every event that the store gives, and every row of every table of the read models, as text. */
export function everythingStored(server: Pick<Server, 'env'>): Promise<string> {
  return withStorage(server, async ({ events, readModels }) => {
    // KurrentDB's own log has truncated events until it is scavenged, and their streams do not.
    const streams = new Set((await readEverything(events)).map(({ stream }) => stream));
    const parts: unknown[] = await Promise.all(
      [...streams].map((stream) => events.read(stream, 0, 1_000_000)),
    );
    for (const { name } of await readModels.introspection.getTables()) {
      parts.push(name, (await sql`SELECT * FROM ${sql.table(name)}`.execute(readModels)).rows);
    }
    return JSON.stringify(parts);
  });
}
