import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describeEachStore, eventually } from '@skald/event-store/testing';
import { Battle, easyPrey, sparring } from './support/battles';
import { newCharacter, outcomeOf, settingsFor } from './support/cluster';
import { Receiver } from './support/receiver';
import { ok, Server } from './support/server';
import { cleanUp, preloading, skald, skaldProcess, tempFolder } from './support/skald';
import { withStoreFile } from './support/store-file';
import { everythingStored } from './support/stored';

jest.setTimeout(300_000);
afterAll(cleanUp);

const LATER = '2999-01-01';

async function closed(server: Server, body: object = easyPrey()): Promise<Battle> {
  const battle = await Battle.create(server, body);
  await battle.playToClose();
  return battle;
}

describeEachStore('a prune', (createStore) => {
  it('archives and erases just the battles that closed before its date, and each imports and verifies', async () => {
    const server = await Server.hosted(settingsFor(await createStore()));
    const old = [
      await closed(server, easyPrey({ characterId: await newCharacter(server) })),
      await closed(server, { scenario: 'misty-ruins' }),
    ];
    const [running, looting, late] = [
      await Battle.create(server, sparring()),
      await Battle.create(server, easyPrey()),
      await Battle.create(server, sparring()),
    ];
    await looting.playToEnd();
    await sleep(5);
    const before = new Date().toISOString();
    await ok(late.send({ type: 'abort' }));
    const exports = await Promise.all(old.map(async (battle) => (await battle.get('/export')).text));
    const archive = join(tempFolder(), 'new/archive');
    const prune = (...more: string[]) =>
      skald(['prune', '--before', before, '--archive', archive, ...more], server.env);

    expect((await prune('--dry-run')).stdout).toMatch(
      new RegExp(`^${old[0].id} .*\\n${old[1].id} .*\\n2 battles would be pruned`),
    );
    expect([existsSync(archive), outcomeOf(await old[0].get())]).toEqual([false, '200']);
    expect(await prune()).toEqual({ code: 0, stdout: `Pruned 2 battles into ${archive}.\n`, stderr: '' });
    expect((await prune()).stdout).toContain('Pruned 0 battles');

    expect(readdirSync(archive).sort()).toEqual(old.map(({ id }) => `${id}.skald.json`).sort());
    for (const battle of [running, looting, late]) await battle.read();
    for (const [index, battle] of old.entries()) {
      const file = join(archive, `${battle.id}.skald.json`);
      expect([readFileSync(file, 'utf8'), outcomeOf(await battle.get())]).toEqual([
        exports[index],
        '410 battle-erased',
      ]);
      expect((await skald(['import', file], server.env)).code).toBe(0);
      expect(await battle.read('/verification')).toMatchObject({ ok: true });
      expect((await battle.get('/events?view=spectators')).status).toBe(200);
    }
    expect((await skald(['verify', '--all'], server.env)).stdout).toBe(
      '5 battles checked: 5 verified, 0 failed.\n',
    );
    await server.stop();
  });
});

describe('a prune', () => {
  it('loses no battle when it is killed at any step, and the next one finishes its work', async () => {
    const server = await Server.hosted();
    const battle = await closed(server, { ...easyPrey(), metadata: { player: 'Philippa' } });
    await ok(server.post(`${battle.path}/tokens`, {}));
    const { text } = await battle.get('/export');
    await server.stop();

    const places = [];
    for (let step = 1; ; step++) {
      const [env, archive] = [{ SKALD_DATA: tempFolder() }, tempFolder()];
      cpSync(server.env.SKALD_DATA, env.SKALD_DATA, { recursive: true });
      const [prune, file] = [
        ['prune', '--before', LATER, '--archive', archive],
        join(archive, `${battle.id}.skald.json`),
      ];
      const { code } = await skaldProcess(prune, {
        ...env,
        ...preloading('kill-at-step.cjs'),
        SKALD_TEST_KILL_AT: String(step),
      });
      if (code !== null) break;

      const isStored = (await skald(['verify', battle.id], env)).code === 0;
      const isArchived = existsSync(file) && readFileSync(file, 'utf8') === text;
      places.push([isStored && 'store', isArchived && 'archive'].filter(Boolean).join(' and '));
      expect((await skald(prune, env)).code).toBe(0);
      expect(await everythingStored({ env })).not.toContain('Philippa');
      expect((await skald(['import', file], env)).code).toBe(0);
      expect((await skald(['verify', '--all'], env)).stdout).toBe(
        '1 battle checked: 1 verified, 0 failed.\n',
      );
    }
    expect(places).toEqual([
      'store',
      'store',
      'store and archive',
      'archive',
      'archive',
      'archive',
      'archive',
    ]);
  });

  it('keeps a battle that does not verify, and all of them if the archive cannot be written', async () => {
    const server = await Server.hosted();
    const [tampered, sound] = [await closed(server), await closed(server)];
    await server.stop();
    withStoreFile(server, (db) =>
      db.exec(
        `update events set data = replace(data, '"at":"2', '"at":"3') where stream = 'battle-${tampered.id}' and version = 2`,
      ),
    );
    const prune = (...args: string[]) => skald(['prune', ...args], server.env);
    const folder = tempFolder({ file: '' });

    expect(await prune('--before', LATER, '--archive', join(folder, 'file'))).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('cannot write to'),
    });
    expect(await prune('--before', '31/01/2030', '--archive', folder)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('before must be an ISO 8601 date'),
    });
    expect((await prune('--before', LATER)).code).toBe(2);
    const { code, stdout } = await prune('--before', LATER, '--archive', folder, '--json');

    expect([code, JSON.parse(stdout)]).toMatchObject([
      1,
      { pruned: [{ battleId: sound.id }], failures: [{ battleId: tampered.id }] },
    ]);
    expect(readdirSync(folder).sort()).toEqual([`${sound.id}.skald.json`, 'file'].sort());
  });
});

it('keeps a battle until each webhook has been given its events', async () => {
  const [server, receiver] = [await Server.hosted(), await Receiver.start()];
  receiver.misbehave = (response) => void response.writeHead(500).end();
  const { webhookId } = await ok(
    server.post('/v1/webhooks', { url: receiver.url, types: ['BattleEnded'], practice: false }),
  );
  const [real, practice] = [await closed(server), await closed(server, { ...easyPrey(), seed: 'x' })];
  const prune = () => skald(['prune', '--before', LATER, '--archive', tempFolder()], server.env);

  expect(await prune()).toMatchObject({
    code: 1,
    stdout: expect.stringContaining(`${real.id} is kept: webhook ${webhookId}`),
  });
  expect([outcomeOf(await real.get()), outcomeOf(await practice.get())]).toEqual([
    '200',
    '410 battle-erased',
  ]);
  receiver.misbehave = () => false;
  await eventually(
    async () => expect(await ok(server.get(`/v1/webhooks/${webhookId}`))).toMatchObject({ lag: 0 }),
    60_000,
  );

  expect([(await prune()).code, receiver.delivered.length]).toEqual([0, 1]);
  receiver.close();
});

describeEachStore('a pruned fork', (createStore) => {
  it('is practice when it is imported again, and its marker stays as it was, for either filter', async () => {
    const server = await Server.hosted(settingsFor(await createStore()));
    const parent = await Battle.create(server, sparring());
    const fork = await parent.fork({ version: 1 });
    await ok(fork.send({ type: 'abort' }));
    const archive = tempFolder();
    const feed = async (query: string) => (await ok(server.get(`/v1/events?context=true&${query}`))).events;
    const markers = async () => [
      ...(await feed('type=BattleErased&practice=true')),
      ...(await feed('type=BattleErased&practice=false')),
    ];
    await skald(['prune', '--before', LATER, '--archive', archive], server.env);
    await eventually(async () => expect(await markers()).toHaveLength(2));
    const before = await markers();

    await skald(['import', join(archive, `${fork.id}.skald.json`)], server.env);

    const check = async () => {
      expect((await ok(server.get('/v1/battles?practice=true'))).battles).toMatchObject([
        { battleId: fork.id, origin: 'imported' },
      ]);
      expect(await feed('type=BattleStarted,BattleEnded&practice=true')).toMatchObject(
        Array(2).fill({ practice: true, inherited: true }),
      );
      expect(await markers()).toEqual(before);
    };
    await eventually(check);
    await skald(['projections', 'rebuild'], server.env);
    await eventually(check);
    await server.stop();
  });
});
