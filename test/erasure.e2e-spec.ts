import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { SkaldClient } from '@skald/client';
import { startBattle } from '@skald/engine/entries/engine';
import { describeEachStore, describePostgres, eventually } from '@skald/event-store/testing';
import { tactics } from '@skald/tactics/plugin';
import Database from 'better-sqlite3';
import { Battle, easyPrey, sparring, tacticsBattle } from './support/battles';
import { API_KEY, metric, newCharacter, outcomeOf, settingsFor } from './support/cluster';
import { failWrites } from './support/postgres-faults';
import { ok, Server } from './support/server';
import { cleanUp, skald, tempFolder } from './support/skald';
import { everythingStored } from './support/stored';

jest.setTimeout(180_000);
afterAll(cleanUp);

const erase = (server: Server, path: string) => server.send('DELETE', path, undefined);
const rebuild = async ({ env }: Server) =>
  expect((await skald(['projections', 'rebuild'], env)).code).toBe(0);
const importing = (server: Server, text: string) =>
  skald(['import', join(tempFolder({ 'b.json': text }), 'b.json')], server.env);

/** A battle that has the name everywhere that one can go. */
function named(name: string, hero: object = { classId: 'warrior', name }) {
  const overrides = { maxHealth: 100_000 };
  const teams = [
    { id: name, members: [{ ...hero, overrides }] },
    { id: 'blue', members: [{ classId: 'warrior', overrides }] },
  ];
  return { ...tacticsBattle(teams), metadata: { player: name } };
}

/** All that the routes which list things answer. */
async function everyListing(server: Server): Promise<string> {
  const paths = [
    'battles',
    'characters',
    'events?context=true&limit=1000',
    'reports/balance',
    'reports/balance?practice=true&inherited=true',
  ];
  return JSON.stringify(await Promise.all(paths.map((path) => ok(server.get(`/v1/${path}`)))));
}

describeEachStore('erasing', (createStore) => {
  let [one, other]: Server[] = [];
  beforeEach(async () => {
    const settings = settingsFor(await createStore());
    [one, other] = [await Server.hosted(settings), await Server.hosted(settings)];
  });
  afterEach(() => Promise.all([one.stop(), other.stop()]));

  async function expectNowhere(name: string): Promise<void> {
    const traces = async (server: Server) => (await everythingStored(server)) + (await everyListing(server));
    expect(await traces(one)).not.toContain(name);
    await eventually(async () => expect(await traces(other)).not.toContain(name));
    await rebuild(one);
    expect(await traces(one)).not.toContain(name);
  }

  it('a character with its battles leaves its name in no table, reply or rebuilt read model', async () => {
    const name = 'Zebulon';
    const { characterId } = await ok(
      one.post('/v1/characters', { name, classId: 'warrior', metadata: { who: name } }, { key: 'hero' }),
    );
    const path = `/v1/characters/${characterId}`;
    await ok(one.post(`${path}/commands`, { type: 'grant-experience', amount: 5, reason: `Sorry, ${name}` }));
    const long = await Battle.create(one, named(name, { characterId }));
    await ok(one.post(`${long.path}/tokens`, { teamId: name }));
    await long.playTurns(170);
    const fork = await long.fork({ version: 10 });
    const forkOfFork = await fork.fork({ version: 11 });
    const simulationIds = [];
    for (const body of [easyPrey({ characterId }), { battleId: long.id, version: 5 }]) {
      simulationIds.push((await ok(one.post('/v1/simulations', { ...body, runs: 1 }))).simulationId);
    }
    const bystander = await Battle.create(one, named('Bystander'));
    expect(outcomeOf(await erase(one, `${path}?battles=true`))).toBe('422 character-in-battle');
    await ok(long.send({ type: 'abort' }));
    const won = await Battle.create(other, easyPrey({ characterId }));
    await won.playToEnd();
    expect(outcomeOf(await erase(one, `${path}?battles=true`))).toBe('422 battle-not-closed');
    await won.playToClose();
    const watching = await other.follow(`${fork.path}/stream`);
    await long.on(other).read();
    await eventually(async () =>
      expect((await one.get(`/v1/simulations/${simulationIds[0]}`)).text).toContain(name),
    );
    expect(await everythingStored(one)).toMatch(/"battle_snapshots",\[\{[^\]]*Zebulon/);

    const erased = await ok(erase(one, `${path}?battles=true`));

    const battles = [long, fork, forkOfFork, won];
    expect(erased).toEqual({
      characterId,
      battleIds: battles.map(({ id }) => id).sort(),
      simulationIds: simulationIds.sort(),
    });
    for (const server of [one, other]) {
      for (const route of [
        '',
        '/events',
        '/export',
        '/log',
        '/stats',
        '/stream',
        '/verification',
        '/receipt',
        '/evidence',
        '?version=3',
      ]) {
        for (const battle of battles) {
          expect([route, outcomeOf(await battle.on(server).get(route))]).toEqual([
            route,
            '410 battle-erased',
          ]);
        }
      }
      expect(outcomeOf(await fork.on(server).send({ type: 'auto' }))).toBe('410 battle-erased');
      for (const route of ['', '/events']) {
        expect(outcomeOf(await server.get(path + route))).toBe('410 character-erased');
      }
      for (const id of simulationIds) {
        expect(outcomeOf(await server.get(`/v1/simulations/${id}`))).toBe('410 simulation-erased');
        expect(outcomeOf(await server.get(`/v1/simulations/${id}/setup`))).toBe('410 simulation-erased');
        await eventually(async () => expect((await server.get('/v1/simulations')).text).not.toContain(id));
      }
    }
    const again = { name, classId: 'warrior', metadata: { who: name } };
    expect(outcomeOf(await other.post('/v1/characters', again, { key: 'hero' }))).toBe(
      '410 character-erased',
    );
    expect(outcomeOf(await other.post('/v1/battles', easyPrey({ characterId })))).toBe(
      '410 character-erased',
    );
    expect(outcomeOf(await erase(other, `${path}?battles=true`))).toBe('410 character-erased');
    await watching.ended;
    await expectNowhere(name);
    expect(await everyListing(one)).toContain('Bystander');
    await bystander.playTurns(1);
    expect((await skald(['verify', '--all'], one.env)).stdout).toBe(
      '1 battle checked: 1 verified, 0 failed.\n',
    );
    expect(one.log + other.log).not.toMatch(/"level":"error"/);
  });

  it('a battle is refused until it is closed, and then keeps only its id, last hash and the time', async () => {
    const body = named('Philippa');
    const battle = await Battle.create(one, body, { key: 'once' });
    const { token } = await ok(one.post(`${battle.path}/tokens`, { teamId: 'Philippa' }));
    expect(outcomeOf(await erase(one, battle.path))).toBe('422 battle-not-closed');
    const { hash, version } = await ok(battle.on(other).send({ type: 'abort' }, { key: 'end' }));
    expect(await metric(other, 'skald_cached_battles')).toBe(1);

    const { erasedAt, ...marker } = await ok(erase(one, battle.path));

    expect(marker).toEqual({ battleId: battle.id, hash });
    expect((await ok(one.get('/v1/events'))).events).toEqual([
      { type: 'BattleErased', battleId: battle.id, version: version + 1, at: erasedAt, data: { hash } },
    ]);
    await eventually(async () => expect(await metric(other, 'skald_cached_battles')).toBe(0));
    const replies = [
      await other.post('/v1/battles', body, { key: 'once' }),
      await battle.on(other).send({ type: 'abort' }, { key: 'end' }),
      await other.post(`${battle.path}/forks`, { version: 1 }),
      await erase(other, battle.path),
      await battle.get('', { token }),
    ];
    expect(replies.map(outcomeOf)).toEqual(replies.map(() => '410 battle-erased'));
    expect(outcomeOf(await battle.get('', { token: battle.created.seats.Philippa }))).toBe(
      '401 token-revoked',
    );
    expect(outcomeOf(await erase(one, `/v1/battles/${crypto.randomUUID()}`))).toBe('404 battle-not-found');
    await expectNowhere('Philippa');
  });

  it('pays a battle first, and its import, which must end in the same hash, pays nothing', async () => {
    const characterId = await newCharacter(one);
    const sheet = () => ok(other.get(`/v1/characters/${characterId}`));
    const battle = await Battle.create(one, easyPrey({ characterId }));
    const { token } = await ok(one.post(`${battle.path}/tokens`, { teamId: 'heroes' }));
    await battle.playToClose();
    const [{ text: file }, events] = [await battle.get('/export'), await battle.events()];
    await ok(erase(one, battle.path));
    const paid = await sheet();
    expect(paid).toMatchObject({ battleId: null, currency: { gold: expect.any(Number) } });

    const impostor = startBattle(tactics, { battleId: battle.id });
    impostor.send({ type: 'abort' });
    expect(await importing(one, JSON.stringify(impostor.export()))).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('was erased at the hash'),
    });

    for (let round = 0; round < 2; round++) {
      expect((await importing(one, file)).stdout).toContain('Imported battle');
      expect((await importing(one, file)).stdout).toContain('already');
      await rebuild(one);
      for (const server of [one, other]) {
        expect(await battle.on(server).events()).toEqual(events);
        expect((await battle.on(server).get('/export')).text).toBe(file);
        expect(await battle.on(server).read('/verification')).toMatchObject({
          ok: true,
          signerChecked: true,
        });
        expect((await battle.on(server).read('?version=3', { token })).version).toBe(3);
        expect(outcomeOf(await battle.on(server).get('', { token: battle.created.seats.heroes }))).toBe(
          '401 token-revoked',
        );
      }
      expect((await ok(one.get('/v1/battles'))).battles).toMatchObject([
        { origin: 'imported', closed: true, version: events.length },
      ]);
      const rows = (await ok(one.get('/v1/events?context=true&type=BattleEnded'))).events;
      expect(rows).toMatchObject([{ event: { battleId: battle.id }, inherited: true, ruleset: 'tactics' }]);
      expect((await ok(one.get('/v1/reports/balance?origin=imported'))).battles).toBe(1);
      await ok(erase(other, battle.path));
      expect(outcomeOf(await battle.get())).toBe('410 battle-erased');
    }
    await rebuild(one);
    expect(await sheet()).toEqual(paid);
  });

  it('a character alone leaves its battles, which pay the others and stall on nothing, until they are asked for too', async () => {
    const [characterId, friendId] = [await newCharacter(one), await newCharacter(one)];
    const body = easyPrey({ characterId });
    (body.setup.teams[0] as { members: object[] }).members.push({ characterId: friendId });
    const battle = await Battle.create(one, body);
    await battle.playToEnd();
    const client = new SkaldClient({ url: one.url, token: API_KEY });

    for (let tries = 0; tries < 2; tries++) await client.character(characterId).erase();
    await ok(battle.send({ type: 'collect-loot', actorId: 'ayla' }));
    await rebuild(one);

    await eventually(async () => expect(await everythingStored(one)).toContain('"pending_rewards",[]'));
    expect((await client.character(friendId).get()).experience).toBeGreaterThan(0);
    expect(await battle.read('/combatants/ayla')).not.toHaveProperty('character');
    expect((await skald(['erase', 'character', characterId, '--battles'], one.env)).stdout).toContain(
      'with 1 battle and 0 simulations',
    );
    expect(outcomeOf(await battle.get())).toBe('410 battle-erased');
  });

  it('moves no cursor of the feed, through a rebuild too', async () => {
    const client = new SkaldClient({ url: one.url, token: API_KEY });
    const closed = async () => {
      const battle = await Battle.create(one, sparring());
      await ok(battle.send({ type: 'abort' }));
      return battle;
    };
    const upTo = (battle: Battle) =>
      eventually(async () => {
        const page = await client.feed({ limit: 1000 }).page();
        expect(page.items.at(-1)).toMatchObject({ battleId: battle.id, type: 'BattleClosed' });
        return page.last;
      });
    const early = await closed();
    const saved = await upTo(early);
    const [kept, latest] = [await closed(), await closed()];
    const savedAtTop = await upTo(latest);

    for (const { path } of [early, latest]) await ok(erase(one, path));
    await ok(one.get('/health/ready'));
    const next = await closed();
    await rebuild(one);

    const markers = [early, latest].map(({ id }) =>
      expect.objectContaining({ type: 'BattleErased', battleId: id }),
    );
    expect(await client.feed({ cursor: saved }).all()).toEqual([
      ...(await kept.events()),
      ...markers,
      ...(await next.events()),
    ]);
    expect(await client.feed({ cursor: savedAtTop }).all()).toEqual([...markers, ...(await next.events())]);
  });
});

describePostgres('an erasure that is cut short by a kill', (createStore) => {
  it.each([
    ['before anything is truncated', 'delete on events', 'true'],
    [
      'between its battles',
      'insert on events',
      "new.type = 'BattleErased' and (select count(*) from events where type = new.type) = 2",
    ],
    ['before the ledger is truncated', 'delete on events', "old.stream like 'character-%'"],
    ['before the read models forget', 'delete on characters', 'true'],
  ])('%s is finished by the next server, unasked', async (_, write, condition) => {
    const store = await createStore();
    let server = await Server.start(settingsFor(store));
    const { characterId } = await ok(server.post('/v1/characters', { name: 'Zebulon', classId: 'warrior' }));
    for (let count = 0; count < 2; count++) {
      await (await Battle.create(server, easyPrey({ characterId }))).playToClose();
    }
    const fault = await failWrites(store, write, condition);

    expect(outcomeOf(await erase(server, `/v1/characters/${characterId}?battles=true`))).toBe(
      '503 store-unavailable',
    );
    await server.stop('SIGKILL');
    await fault.mend();
    expect(await everythingStored(server)).toContain('Zebulon');
    server = await Server.hosted(server.env);

    expect(outcomeOf(await server.get(`/v1/characters/${characterId}`))).toBe('410 character-erased');
    await eventually(async () => expect(await everythingStored(server)).not.toContain('Zebulon'));
    await server.stop();
  });
});

it('is refused for a battle whose rewards cannot be paid', async () => {
  let server = await Server.hosted();
  const battle = await Battle.create(server, easyPrey({ characterId: await newCharacter(server) }));
  await battle.playToClose();
  await server.stop();
  new Database(join(server.env.SKALD_DATA, 'skald.db'))
    .exec(
      `delete from events where stream like 'character-%' and version > 2;
      update events set data = replace(data, '"at":"2', '"at":"3') where type = 'LootCollected'`,
    )
    .close();
  server = await server.reopen();
  expect(outcomeOf(await erase(server, battle.path))).toBe('422 rewards-unsettled');
});

it("leaves the name in no byte of SQLite's files once they are vacuumed, as the docs say", async () => {
  const server = await Server.hosted();
  const battle = await Battle.create(server, named('Philippa'));
  await ok(battle.send({ type: 'abort' }));
  await eventually(async () => expect(await everyListing(server)).toContain('Philippa'));
  expect((await skald(['erase', 'battle', battle.id], server.env)).code).toBe(0);

  for (const file of ['skald.db', 'skald.views.db'].map((name) => join(server.env.SKALD_DATA, name))) {
    const bytes = () => readFileSync(file, 'latin1') + readFileSync(`${file}-wal`, 'latin1');
    expect(bytes()).toContain('Philippa');
    new Database(file).exec('vacuum; pragma wal_checkpoint(truncate)').close();
    expect(bytes()).not.toContain('Philippa');
  }
  await Battle.create(server, sparring());
});

it("is refused for a fork through which another leads back to a running battle's secrets", async () => {
  const server = await Server.hosted({ SKALD_API_KEY: API_KEY });
  const root = await Battle.create(server, { scenario: 'misty-ruins' });
  const middle = await root.fork({ version: root.created.version });
  // From before `middle` parted, so its own log does not name the root.
  const last = await middle.fork({ version: 1 });
  for (const fork of [middle, last]) await ok(fork.send({ type: 'abort' }));
  const peek = async () => outcomeOf(await last.get('?view=all', { token: last.created.spectatorToken }));

  expect([outcomeOf(await erase(server, middle.path)), await peek()]).toEqual([
    '422 battle-not-ended',
    '403 forbidden',
  ]);
  await ok(root.send({ type: 'abort' }));
  expect([outcomeOf(await erase(server, middle.path)), await peek()]).toEqual(['200', '200']);
});

it("reaches a fork that is made while a character's battles are being erased", async () => {
  const server = await Server.hosted();
  const { characterId } = await ok(server.post('/v1/characters', { name: 'Zebulon', classId: 'warrior' }));
  const battles = [];
  while (battles.length < 40) {
    battles.push(await Battle.create(server, { ...easyPrey({ characterId }), seed: 'x' }));
  }
  const last = battles.reduce((a, b) => (a.id > b.id ? a : b));

  const erasing = ok(erase(server, `/v1/characters/${characterId}?battles=true`));
  const forks = [];
  do forks.push(await server.post(`${last.path}/forks`, { version: 1 }));
  while (forks.at(-1).status !== 410);
  await erasing;

  expect(forks.length).toBeGreaterThan(1);
  expect(await everythingStored(server)).not.toContain('Zebulon');
});
