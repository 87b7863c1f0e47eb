import { join } from 'node:path';
import { copyFileSync, rmSync } from 'node:fs';
import { describeEachStore, describePostgres, eventually, queryPostgres } from '@skald/event-store/testing';
import Database from 'better-sqlite3';
import { Battle, sparring } from './support/battles';
import { caughtUp, rebuildProjections, settingsFor, startServers } from './support/cluster';
import { failWrites } from './support/postgres-faults';
import { ok, Server } from './support/server';
import type { Reply } from './support/server';
import { cleanUp, skald, tempFolder } from './support/skald';

const listedOn = async (server: Server) =>
  (await ok(server.get('/v1/battles'))).battles.map(({ battleId }: Reply['body']) => battleId);

// Each test starts processes one after another, and fills a log.
jest.setTimeout(180_000);
afterAll(cleanUp);

describe('read models that are ahead of a restored backup', () => {
  it('are started afresh, and forget the battles and keys that the backup lacks', async () => {
    const [data, backup] = [tempFolder(), join(tempFolder(), 'backup.db')];
    const file = join(data, 'skald.db');
    const before = await Server.hosted({ SKALD_DATA: data });
    const kept = await Battle.create(before, sparring());
    new Database(file, { readonly: true }).exec(`vacuum into '${backup}'`).close();
    await ok(kept.send({ type: 'auto' }, { key: 'undone' }));
    await kept.playTurns(150);
    const undone = await Battle.create(before, sparring());
    await eventually(async () => expect(await listedOn(before)).toEqual([undone.id, kept.id]));
    await before.stop();

    for (const suffix of ['-wal', '-shm']) rmSync(file + suffix, { force: true });
    copyFileSync(backup, file);
    const after = await Server.hosted({ SKALD_DATA: data });

    const later = await Battle.create(after, sparring());
    await eventually(async () => expect(await listedOn(after)).toEqual([later.id, kept.id]));
    expect(after.log).toContain('will be rebuilt');
    expect((await kept.on(after).read()).version).toBe(kept.created.version);
    await ok(kept.on(after).send({ type: 'concede', teamId: 'red' }, { key: 'undone' }));
  });
});

describeEachStore('a rebuild beside a running server', (createStore) => {
  it('goes through every event of a log of several pages, and loses no idempotency key', async () => {
    const server = await Server.hosted(settingsFor(await createStore()));
    const battle = await Battle.create(server, sparring());
    const first = await ok(battle.send({ type: 'auto' }, { key: 'first' }));
    while ((await battle.read()).version < 1100) await battle.playTurns(20);
    const { version } = await battle.read();

    const { stdout } = await skald(['projections', 'rebuild', '--json'], server.env);

    expect(JSON.parse(stdout).events).toBeGreaterThan(version);
    expect((await ok(server.get('/v1/battles'))).battles).toMatchObject([{ version }]);
    expect(await ok(battle.send({ type: 'auto' }, { key: 'first' }))).toEqual(first);
    await server.stop();
  });
});

describePostgres('a rebuild', (createStore) => {
  it('deletes no rows one by one, which on a large store would outlast the statement timeout', async () => {
    const store = await createStore();
    const [server] = await startServers(store);
    const battle = await Battle.create(server, sparring());
    await caughtUp(store);
    await queryPostgres(store, `update battles set battle_id = 'stale'`);
    await failWrites(store, 'delete on feed');

    await rebuildProjections(store);

    expect(await listedOn(server)).toEqual([battle.id]);
  });
});
