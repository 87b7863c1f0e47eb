// Prints the durable appends a second of each store that this machine has. Each of 64 streams does what a command
// does: an empty read, then an append of three 450-byte events.
import { randomUUID } from 'node:crypto';
import { tmpdir } from 'node:os';
import { type EventStore, openStorage } from '..';
import { findPostgres, findSqlite } from './find-services';

const STREAMS = 64;
const APPENDS_EACH = 500;
const batch = Array(3).fill({
  type: 'Moved',
  data: JSON.stringify({ steps: Array(31).fill({ x: 1, y: 2 }) }),
});

async function play(store: EventStore) {
  const stream = `battle-${randomUUID()}`;
  for (let version = 0; version < APPENDS_EACH * batch.length; version += batch.length) {
    await store.read(stream, version, 100);
    await store.append(stream, version, batch);
  }
}

async function measure() {
  for (const [name, source] of Object.entries({ SQLite: findSqlite(), PostgreSQL: findPostgres() })) {
    if (!source) continue;
    const service = await source.start();
    const storage = await openStorage(await service.createStore(), { dataFolder: tmpdir() });
    const started = performance.now();
    await Promise.all(Array.from({ length: STREAMS }, () => play(storage.events)));
    const seconds = (performance.now() - started) / 1000;
    console.log(`${name}: ${Math.round((STREAMS * APPENDS_EACH) / seconds)} appends a second`);
    await storage.close();
    await service.dispose();
  }
}

void measure();
