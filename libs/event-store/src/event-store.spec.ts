import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { sql } from 'kysely';
import { openStorage, VersionConflict } from '.';

it('stores racing appends once, and has read models', async () => {
  const dataFolder = mkdtempSync(join(tmpdir(), 'skald-'));
  const storage = await openStorage(`sqlite:${dataFolder}/a/skald.db`, { dataFolder });
  const event = { type: 'Moved', data: '{}' };
  const outcomes = await Promise.allSettled(['a', 'a', 'b'].map((s) => storage.events.append(s, 0, [event])));
  expect(outcomes.map((o) => o.status === 'rejected' && o.reason instanceof VersionConflict)).toEqual([
    false,
    true,
    false,
  ]);
  expect(await storage.events.read('a', 0, 5)).toEqual([{ ...event, stream: 'a', version: 1 }]);
  expect((await storage.events.readAll('0', 5)).position).toBe(await storage.events.head());
  const { rows } = await storage.readModels
    .transaction()
    .execute((db) => sql`select count(*) as n`.execute(db));
  expect(rows).toEqual([{ n: 1 }]);
  await storage.close();
  rmSync(dataFolder, { recursive: true });
});
