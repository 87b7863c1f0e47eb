import { SkaldClient } from '@skald/client';
import { describeEachStore, describePostgres, eventually, queryPostgres } from '@skald/event-store/testing';
import { Battle, easyPrey, sparring } from './support/battles';
import { API_KEY, caughtUp, metric, SECRET, settingsFor } from './support/cluster';
import { failWrites } from './support/postgres-faults';
import { ok, Server } from './support/server';
import { cleanUp, skald } from './support/skald';
import { Watch, watchedBattle } from './support/watch';

const NEW_SECRET = 'the-secret-that-takes-over-from-the-first';

const watch = new Watch();
afterAll(cleanUp);

const stalledOn = (server: Server) =>
  new SkaldClient({ url: server.url, token: API_KEY }).battles({ stalled: true }).all();
const waitOf = ({ retryAt }) => Date.parse(retryAt) - Date.now();

describeEachStore('work that cannot succeed', (createStore) => {
  let server: Server;
  beforeEach(async () => {
    server = await Server.hosted(settingsFor(await createStore(), watch.env));
  });
  afterEach(() => server.stop());

  it('shows a turn as stalled, waits longer each time, and is done once it can be', async () => {
    const healthy = await Battle.create(server, sparring());
    let battle: Battle;
    const stallAfter = (failures: number) =>
      eventually(async () => {
        const { stalled } = await battle.on(server).read();
        expect(stalled).toMatchObject({ work: 'turn', code: 'broken-ruleset', failures });
        return stalled;
      });

    await watch.during('fail-bot', async () => {
      battle = await Battle.create(server, watchedBattle({ red: 'bot' }));
      const first = await stallAfter(1);
      expect(first.detail).toMatch(/the next roll is a 6$/);
      expect((await battle.read('', { token: battle.created.seats.blue })).stalled.detail).toMatch(
        /not throw"$/,
      );
      expect(await stalledOn(server)).toMatchObject([{ battleId: battle.id, stalled: first }]);
      expect((await ok(server.get('/v1/battles?stalled=false'))).battles).toMatchObject([
        { battleId: healthy.id },
      ]);
      expect(await metric(server, 'skald_stalled_battles')).toBe(1);

      // A server that starts tries at once.
      for (const failures of [2, 3, 4]) {
        server = await server.reopen();
        await stallAfter(failures);
      }
      const fourth = await stallAfter(4);
      expect([fourth.since, Math.ceil(waitOf(fourth) / 20_000)]).toEqual([first.since, 2]);
      const { stdout } = await skald(['stalled'], server.env);
      expect(stdout).toMatch(
        new RegExp(`^${battle.id} \\(watched\\): its turn failed 4 times .*\n  broken-ruleset: .* a 6\n$`),
      );
    });

    server = await server.reopen();
    await eventually(async () => expect((await battle.on(server).read()).state.activeTeamId).toBe('blue'));
    expect(await battle.on(server).read()).not.toHaveProperty('stalled');
    await eventually(async () =>
      expect([await stalledOn(server), await metric(server, 'skald_stalled_battles')]).toEqual([[], 0]),
    );
    expect((await skald(['stalled'], server.env)).stdout).toBe('No battle is stalled.\n');
  });

  it('leaves a turn that the timer cannot play to its player', async () => {
    await watch.during('fail-bot', async () => {
      const battle = await Battle.create(server, { ...watchedBattle(), turnTimeoutSeconds: 0.1 });
      await eventually(async () => expect(await battle.read()).toHaveProperty('stalled'));

      await ok(battle.send({ type: 'count' }, { token: battle.created.seats.red }));

      expect(await battle.read('/verification')).toMatchObject({ ok: true });
    });
  });
});

describePostgres('once a leaked secret is dropped', (createStore) => {
  let store: string;
  let server: Server;
  let paid: Battle;
  let owing: Battle;
  let characterId: string;
  const newHero = () =>
    ok(server.post('/v1/characters', { name: 'Ayla', classId: 'warrior' }, { key: 'hero' }));
  const fight = (hero: string, key: string) =>
    server.post('/v1/battles', easyPrey({ characterId: hero }), { key });

  beforeAll(async () => {
    store = await createStore();
    server = await Server.hosted(settingsFor(store));
    ({ characterId } = await newHero());
    paid = new Battle(server, await ok(fight(characterId, 'paid')));
    await paid.playToClose();
    await caughtUp(store);

    owing = new Battle(server, await ok(fight(characterId, 'owing')));
    const noRewards = await failWrites(store, 'insert on events', `new.type = 'ExperienceGained'`);
    await owing.playToEnd();
    server = await server.reopen({ SKALD_SECRET: `${NEW_SECRET},${SECRET}` });
    server = await server.reopen({ SKALD_SECRET: NEW_SECRET });
    await noRewards.mend();
  });
  afterAll(() => server.stop());

  it('a retried create makes nothing a second time', async () => {
    expect((await newHero()).characterId).toBe(characterId);
    const client = new SkaldClient({ url: server.url, token: API_KEY });
    await expect(
      client.createBattle(easyPrey({ characterId }) as never, { idempotencyKey: 'paid' }),
    ).rejects.toMatchObject({
      code: 'log-tampered',
      mayHaveTakenEffect: true,
    });
    expect((await ok(server.get('/v1/battles'))).battles).toHaveLength(2);
  });

  it('a rebuild leaves as stalled only the battle that still owes rewards, until the secret is back', async () => {
    expect((await skald(['projections', 'rebuild'], server.env)).code).toBe(0);

    const stalled = {
      work: 'rewards',
      code: 'log-tampered',
      detail: expect.stringContaining('SKALD_SECRET'),
    };
    await eventually(async () => {
      expect(await stalledOn(server)).toMatchObject([{ battleId: owing.id, stalled }]);
      expect(await queryPostgres(store, 'select battle_id from pending_rewards')).toEqual([
        { battle_id: owing.id },
      ]);
    });

    server = await server.reopen({ SKALD_SECRET: `${NEW_SECRET},${SECRET}` });
    await caughtUp(store);
    expect(await stalledOn(server)).toEqual([]);
    expect((await ok(server.get(`/v1/characters/${characterId}`))).battleId).toBeNull();
  });
});
