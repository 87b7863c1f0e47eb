// A process that appends to eight streams until it is killed, or until the store has been unavailable to each.
// It prints "<stream> <version>" for every append that was acknowledged.
import { writeSync } from 'node:fs';
import { sql } from 'kysely';
import { openStorage, type Storage, StoreUnavailable } from '..';

const [url = '', name = ''] = process.argv.slice(2);
const batch = Array(3).fill({ type: 'Moved', data: JSON.stringify('x'.repeat(450)) });

async function write({ events, readModels }: Storage, stream: string) {
  try {
    for (let version = 0; ; version += batch.length) {
      await events.append(stream, version, batch);
      writeSync(1, `${stream} ${version + batch.length}\n`);
      await sql`insert into seen values (${stream})`.execute(readModels);
    }
  } catch (error) {
    if (!(error instanceof StoreUnavailable)) throw error;
  }
}

void openStorage(url, { dataFolder: '.' }).then(async (storage) => {
  await sql`create table if not exists seen (stream text)`.execute(storage.readModels);
  await Promise.all(Array.from({ length: 8 }, (_, index) => write(storage, `${name}-${index}`)));
  await storage.close();
});
