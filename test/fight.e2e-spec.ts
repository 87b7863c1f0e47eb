import { createHash } from 'node:crypto';
import { describeEachStore, eventually } from '@skald/event-store/testing';
import canonicalize from 'canonicalize';
import { Battle, easyPrey, sparring } from './support/battles';
import { ok, Server } from './support/server';
import { cleanUp, skald } from './support/skald';

const sha256 = (bytes: string | Buffer) => createHash('sha256').update(bytes).digest('hex');

describeEachStore('a whole fight over HTTP', (createStore) => {
  let server: Server;
  let battle: Battle;
  let events: Awaited<ReturnType<Battle['events']>>;
  const seen = new Map<number, object>();

  beforeAll(async () => {
    server = await Server.hosted({ SKALD_STORE: await createStore() });
    battle = await Battle.create(server, {
      scenario: 'crypt-ambush',
      seed: 'skald',
      metadata: { match: 'm 1' },
    });
    for (let { state, version } = battle.created; ; { state, version } = await battle.read()) {
      seen.set(version, state);
      if (state.closed) break;
      const command =
        state.status === 'active' ? { type: 'auto' } : (await battle.read('/actions')).actions[0];
      await ok(battle.send({ ...command, expectedVersion: version }, { token: battle.created.seats.heroes }));
    }
    // From here on, the store is all that there is of the battle.
    server = await server.restart();
    battle = battle.on(server);
    events = await battle.events();
  });
  afterAll(cleanUp);

  it('gives a seat to each team that a client controls', () => {
    expect(Object.keys(battle.created.seats)).toEqual(['heroes']);
  });

  it('keeps a chain that any RFC 8785 implementation can check', () => {
    for (const [index, { hash, signature, ...hashed }] of events.entries()) {
      expect(hashed).toMatchObject({
        battleId: battle.id,
        version: index + 1,
        prevHash: events[index - 1]?.hash ?? '0'.repeat(64),
      });
      expect(sha256(canonicalize(hashed)!)).toBe(hash);
    }
  });

  it('commits to the seed at the start, reveals it at the end, and closes last', () => {
    const { seed } = events.find(({ type }) => type === 'BattleEnded').data;
    expect(events[0].data.seedHash).toBe(sha256(Buffer.from(seed, 'hex')));
    expect(events.at(-1)).toMatchObject({ type: 'BattleClosed', signature: { alg: 'Ed25519' } });
  });

  it('records concrete commands and who sent them, never auto', () => {
    const commands = events.flatMap(({ command }) => command ?? []);
    expect(new Set(commands.map(({ sender }) => sender))).toEqual(new Set(['operator', 'team', 'bot']));
    expect(commands.map(({ body }) => body.type)).not.toContain('auto');
  });

  it('replays to the state that was seen at each version', async () => {
    for (const [version, state] of seen) {
      expect(await battle.read(`?version=${version}`)).toMatchObject({ version, state });
    }
  });

  it('replays to the middle of a command', async () => {
    const { version, data } = events.find(({ type, data }) => type === 'DamageDealt' && data.amount > 0);
    const healthAt = async (at: number) =>
      (await battle.read(`/combatants/${data.targetId}?version=${at}`)).health;
    expect([await healthAt(version - 1), await healthAt(version)]).toEqual([
      data.health + data.amount,
      data.health,
    ]);
  });

  it('verifies', async () => {
    const { checks, ...verdict } = await battle.read('/verification');
    expect(verdict).toEqual({ ok: true, signerChecked: true });
    expect(new Set(checks.map(({ status }) => status))).toEqual(new Set(['passed']));
  });

  it('reads as prose, a line for each event', async () => {
    const { text, headers } = await battle.get('/log');
    const lines = text.trimEnd().split('\n');
    expect(headers['content-type']).toBe('text/plain; charset=utf-8');
    expect(lines.map((line) => parseInt(line))).toEqual(events.map(({ version }) => version));
    expect((await battle.get('/log?after=100')).text).toBe(`${lines.slice(100).join('\n')}\n`);
  });

  it('pages and filters its events', async () => {
    const only = (isWanted: (event: (typeof events)[number]) => boolean) => events.filter(isWanted);
    const [second, third] = [2, 3].map(
      (round) => events.find(({ type, data }) => type === 'RoundStarted' && data.round === round).version,
    );
    expect(await battle.events('limit=37')).toEqual(events);
    expect(await battle.events('limit=3&type=ZoneTicked,LootDropped')).toEqual(
      only(({ type }) => /^(ZoneTicked|LootDropped)$/.test(type)),
    );
    expect(await battle.events('limit=5&round=2')).toEqual(events.slice(second - 1, third - 1));
    expect(await battle.events('type=AbilityUsed&actorId=ayla')).toEqual(
      only(({ type, data }) => type === 'AbilityUsed' && data.actorId === 'ayla'),
    );
    expect(await battle.read(`/events?after=${events.length - 2}&limit=2`)).toEqual({
      events: events.slice(-2),
      next: null,
    });
  });

  it('adds up statistics from the events', async () => {
    const ayla = (await battle.read('/stats')).combatants.find(({ id }) => id === 'ayla');
    const taken = events.filter(({ type, data }) => type === 'DamageDealt' && data.targetId === 'ayla');
    expect(ayla.damageTaken.total).toBe(taken.reduce((sum, { data }) => sum + data.amount, 0));
    const d20 = ayla.dice.find(({ sides }) => sides === 20);
    expect(d20.expected).toBe(d20.count * 10.5);
  });

  it('finds zones by cell and by caster', async () => {
    const { version, data } = events.find(({ type }) => type === 'ZoneCreated');
    const zones = async (filter: string) =>
      (await battle.read(`/zones?version=${version}&${filter}`)).zones.map(({ id }) => id);
    expect(await zones(`x=${data.cells[0].x}&y=${data.cells[0].y}&casterId=${data.casterId}`)).toEqual([
      data.zoneInstanceId,
    ]);
    expect([await zones('x=0&y=7'), await zones('casterId=warden')]).toEqual([[], []]);
  });

  it('keeps loot that was not collected across a restart, and lets the winner take it after the end', async () => {
    let hunt = await Battle.create(server, easyPrey());
    const { winner, closed, loot } = await hunt.playToEnd();
    expect({ winner, closed }).toEqual({ winner: 'heroes', closed: false });
    server = await server.restart();
    [battle, hunt] = [battle.on(server), hunt.on(server)];
    const { events } = await ok(hunt.send({ type: 'collect-loot', actorId: 'ayla' }));
    expect(events).toMatchObject([
      { type: 'LootCollected', data: { currency: loot.heroes.currency } },
      { type: 'BattleClosed' },
    ]);
  });

  it('lists battles newest first, by filter and by page, and the same after a rebuild', async () => {
    const ids = [];
    for (const side of ['a', 'b', 'a']) {
      ids.unshift((await Battle.create(server, { ...sparring(), metadata: { side, league: 'x' } })).id);
    }
    const list = (query: string) => ok(server.get(`/v1/battles?${query}`));
    const idsOf = async (query: string) => (await list(query)).battles.map(({ battleId }) => battleId);
    await eventually(async () => expect(await idsOf('status=active')).toEqual(ids));

    const first = await list('metadata.league=x&limit=2');
    expect(await list(`metadata.league=x&limit=2&cursor=${first.next}`)).toMatchObject({
      battles: [{ battleId: ids[2] }],
      next: null,
    });
    expect(await idsOf('metadata.league=x&metadata.side=a&ruleset=tactics')).toEqual([ids[0], ids[2]]);
    expect(await idsOf(`to=${events[0].at}`)).toEqual([battle.id]);
    expect(await idsOf(`to=${events[0].at.slice(0, 10)}`)).toContain(battle.id);
    expect(await idsOf(`from=${first.battles[1].createdAt}&limit=2`)).toEqual(ids.slice(0, 2));
    expect((await list('metadata.match=m%201')).battles).toMatchObject([
      { battleId: battle.id, status: 'ended', winner: 'heroes', practice: true, version: events.length },
    ]);

    const before = await list('');
    expect(await skald(['projections', 'rebuild'], server.env)).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/from \d{3} events/),
    });
    expect(await list('')).toEqual(before);
  });
});
