import { describePostgres, eventually, Link, queryPostgres } from '@skald/event-store/testing';
import { Battle, easyPrey, endTurn, longBotFight, sparring } from './support/battles';
import {
  caughtUp,
  metric,
  newCharacter,
  outcomeOf,
  projectionsOf,
  rebuildProjections,
  startServers,
  tally,
  times,
} from './support/cluster';
import { holdAppends, withApplicationName } from './support/postgres-faults';
import { ok } from './support/server';
import type { Server } from './support/server';
import { cleanUp } from './support/skald';

describePostgres('two servers', (createStore) => {
  let store: string;
  let link: Link;
  let a: Server;
  let b: Server;
  const either = (index: number) => (index % 2 === 0 ? a : b);
  const commandsIn = async (battle: Battle) =>
    (await battle.events()).slice(battle.created.version).flatMap(({ command }) => command ?? []);

  beforeAll(async () => {
    store = await createStore();
    link = await Link.to(withApplicationName(store, 'a'));
    [a, b] = await startServers(link.url, store);
  });
  afterAll(async () => {
    await cleanUp();
    await link.close();
  });

  it('start together on an empty database, and set it up once', async () => {
    expect(await queryPostgres(store, 'select type from events order by position')).toEqual([
      { type: 'SecretAdopted' },
      { type: 'IdKeysKept' },
    ]);
    expect(tally(await times(2, (i) => either(i).get('/health/ready')))).toEqual({ 200: 2 });
    expect(a.log + b.log).not.toMatch(/"level":"(warn|error)"/);
  });

  it("take turns at one battle, and a stream on either shows the other's events in order, once", async () => {
    const battle = await Battle.create(a, sparring({ health: 60 }));
    const { seats, spectatorToken } = battle.created;
    const streams = await times(2, (i) =>
      either(i).follow(`${battle.path}/stream`, { token: spectatorToken }),
    );

    let { version } = battle.created;
    for (let turn = 0; streams[0].events.at(-1)?.data.type !== 'BattleClosed'; turn++) {
      const token = seats[(await battle.on(either(turn)).read()).state.activeTeamId];
      ({ version } = await ok(
        battle.on(either(turn)).send({ type: 'auto', expectedVersion: version }, { token }),
      ));
      await eventually(() => expect(streams.map(({ events }) => events.length)).toEqual([version, version]));
    }

    const log = await battle.events();
    expect(log.filter(({ command }) => command?.teamId === 'blue').length).toBeGreaterThan(1);
    for (const { events, ended } of streams) {
      await ended;
      expect(events).toEqual(log.map((data) => ({ id: data.version, data })));
    }
    expect(await battle.on(b).read('/verification')).toMatchObject({ ok: true });
  });

  it('let one of 50 commands at one version win, and refuse 49', async () => {
    const battle = await Battle.create(a, sparring());
    const command = { type: 'auto', expectedVersion: battle.created.version };

    const replies = await times(50, (i) => battle.on(either(i)).send(command));

    expect(tally(replies)).toEqual({ 200: 1, '409 version-conflict': 49 });
    const { version, events } = replies.find(({ status }) => status === 200)!.body;
    expect((await battle.events()).slice(battle.created.version)).toEqual(events);
    for (const { status, body } of replies) if (status === 409) expect(body.currentVersion).toBe(version);
  });

  it('store every one of 50 racing commands that name no version', async () => {
    const battle = await Battle.create(a, sparring());

    const replies = await times(50, (i) => battle.on(either(i)).send({ type: 'auto' }));

    expect(tally(replies)).toEqual({ 200: 50 });
    const answered = replies.flatMap(({ body }) => body.events).sort((x, y) => x.version - y.version);
    expect((await battle.events()).slice(battle.created.version)).toEqual(answered);
  });

  it('decide a command again when the other server appended first, and count the conflict', async () => {
    const battle = await Battle.create(a, sparring());
    const conflicts = await metric(a, 'skald_conflicts_total{kind="append"}');
    const hold = await holdAppends(store, 'a');
    const overtaken = battle.send(endTurn('ayla'));
    await hold.met();

    await ok(battle.on(b).send(endTurn('ayla')));
    await hold.mend();

    expect(outcomeOf(await overtaken)).toBe('422 not-your-turn');
    expect(await commandsIn(battle)).toHaveLength(1);
    expect(await metric(a, 'skald_conflicts_total{kind="append"}')).toBe(conflicts + 1);
  });

  it('give one effect and equal answers to a key that is sent to both at once', async () => {
    const battle = await Battle.create(a, sparring());

    const replies = await times(20, (i) => battle.on(either(i)).send(endTurn('ayla'), { key: 'click' }));

    expect(tally(replies)).toEqual({ 200: 20 });
    expect(new Set(replies.map(({ text }) => text)).size).toBe(1);
    expect(await commandsIn(battle)).toHaveLength(1);
  });

  it.each([
    ['the same server', 0],
    ['the other server', 1],
  ])('store one batch when the link is cut at the commit, and the retry goes to %s', async (_, retryOn) => {
    const battle = await Battle.create(a, sparring());
    const cut = link.cutAfterNextCommit();

    const lost = await battle.send({ type: 'auto' }, { key: 'turn' });
    await cut;
    const stored = (await battle.on(b).events()).slice(battle.created.version);
    const retried = await ok(battle.on(either(retryOn)).send({ type: 'auto' }, { key: 'turn' }));

    expect(outcomeOf(lost)).toBe('503 store-unavailable');
    expect(retried.events).toEqual(stored);
    expect((await battle.read()).version).toBe(retried.version);
  });

  it('store one batch when the link is cut before the commit, which lands after the retry', async () => {
    const battle = await Battle.create(a, sparring());
    const hold = await holdAppends(store, 'a');
    const first = battle.send({ type: 'auto' }, { key: 'turn' });
    await hold.met();
    link.cut();
    const lost = await first.finally(() => link.restore());

    const retried = await ok(battle.on(b).send({ type: 'auto' }, { key: 'turn' }));
    await hold.mend();

    expect(outcomeOf(lost)).toBe('503 store-unavailable');
    expect(await eventually(() => ok(battle.send({ type: 'auto' }, { key: 'turn' })))).toEqual(retried);
    expect((await battle.events()).slice(battle.created.version)).toEqual(retried.events);
  });

  it('answer a retried create with the same id and tokens', async () => {
    const body = { ...sparring(), metadata: { match: 'retried' } };
    void link.cutAfterNextCommit();
    expect((await a.post('/v1/battles', body, { key: 'lost' })).status).toBe(503);

    for (const key of ['lost', 'raced']) {
      const replies = await times(10, (i) => either(i).post('/v1/battles', body, { key }));
      expect(tally(replies)).toEqual({ 201: 10 });
      for (const reply of replies) expect(reply.body).toEqual(replies[0].body);
    }

    await caughtUp(store);
    expect((await ok(b.get('/v1/battles?metadata.match=retried'))).battles).toHaveLength(2);
  });

  it('let one abort a battle whose bots the other is playing as fast as it can', async () => {
    const match = { ...longBotFight(), metadata: { match: 'bots' } };
    const creating = Battle.create(a, match);
    const battleId = await eventually(
      async () => (await ok(b.get('/v1/battles?metadata.match=bots'))).battles[0].battleId,
    );

    const reply = await b.post(`/v1/battles/${battleId}/commands`, { type: 'abort' });

    expect(outcomeOf(reply)).toBe('200');
    expect(await (await creating).read('/verification')).toMatchObject({ ok: true });
  });

  it('revoke a token on both, and end its open stream but no other', async () => {
    const battle = await Battle.create(a, sparring());
    const { seats } = battle.created;
    const [red, blue] = await times(2, (i) =>
      b.follow(`${battle.path}/stream`, { token: [seats.red, seats.blue][i] }),
    );

    const { token } = await ok(a.post(`${battle.path}/tokens`, { teamId: 'red' }));
    await red.ended;

    const refused = await times(2, (i) => battle.on(either(i)).send(endTurn('ayla'), { token: seats.red }));
    expect(tally(refused)).toEqual({ '401 token-revoked': 2 });
    const { version } = await ok(battle.on(b).send(endTurn('ayla'), { token }));
    await eventually(() => expect(blue.events).toHaveLength(version));
    blue.close();
  });

  it('leave one token valid when they race to replace it', async () => {
    const battle = await Battle.create(a, sparring());

    const replaced = await times(10, (i) => ok(either(i).post(`${battle.path}/tokens`, {})));

    const replies = await times(10, (i) => battle.get('', { token: replaced[i].token }));
    expect(tally(replies)).toEqual({ 200: 1, '401 token-revoked': 9 });
  });

  it('never overdraw a wallet that both spend from', async () => {
    const path = `/v1/characters/${await newCharacter(a)}`;
    await ok(a.post(`${path}/commands`, { type: 'grant-currency', currencyId: 'gold', amount: 105 }));
    const spend = { type: 'spend-currency', currencyId: 'gold', amount: 10 };

    const replies = await times(40, (i) => either(i).post(`${path}/commands`, spend));

    expect(tally(replies)).toEqual({ 200: 10, '422 insufficient-funds': 30 });
    for (const server of [a, b]) expect((await ok(server.get(path))).currency).toEqual({ gold: 5 });
  });

  it('enter a character in one of the battles that race for it', async () => {
    const characterId = await newCharacter(a);

    const replies = await times(20, (i) => either(i).post('/v1/battles', easyPrey({ characterId })));

    expect(tally(replies)).toEqual({ 201: 1, '422 character-in-battle': 19 });
    const { battleId } = replies.find(({ status }) => status === 201)!.body;
    expect(await ok(b.get(`/v1/characters/${characterId}`))).toMatchObject({ battleId });
  });

  it("read and cancel each other's simulations", async () => {
    const { simulationId } = await ok(
      a.post('/v1/simulations', { scenario: 'goblin-raid', runs: 1_000_000 }),
    );
    const path = `/v1/simulations/${simulationId}`;
    await eventually(async () => expect((await ok(b.get(path))).completedRuns).toBeGreaterThan(0));
    expect(await metric(a, 'skald_simulations')).toBe(1);

    expect(await ok(b.send('DELETE', path, undefined))).toMatchObject({ status: 'cancelled' });

    await eventually(async () => expect(await metric(a, 'skald_simulations')).toBe(0));
    expect(await ok(a.get(path))).toMatchObject({ status: 'cancelled' });
  });

  it('keep projections equal to a rebuild under concurrent writers, even with a rebuild among them', async () => {
    let isWriting = true;
    const writers = times(8, async (i) => {
      while (isWriting) {
        const battle = await Battle.create(either(i), { ...sparring(), metadata: { writer: `${i}` } });
        await battle.on(either(i + 1)).playTurns(3);
        await ok(battle.send({ type: 'concede', teamId: 'blue' }));
      }
    });
    const rebuilding = rebuildProjections(store).finally(() => (isWriting = false));
    await Promise.all([writers, rebuilding]);
    await times(16, async (i) => (await Battle.create(either(i), sparring())).playTurns(3));
    await caughtUp(store);
    const live = await projectionsOf(store);

    await rebuildProjections(store);
    await caughtUp(store);

    expect(await projectionsOf(store)).toEqual(live);
    const [{ missed }] = await queryPostgres(
      store,
      `select count(*)::int as missed from events left join feed using (stream, version)
       where stream ~ '^(battle|character)-' and seq is distinct from position`,
    );
    expect(missed).toBe(0);
  });
});
