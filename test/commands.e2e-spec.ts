import { describeEachStore, eventually } from '@skald/event-store/testing';
import { attack, Battle, easyPrey, endTurn, sparring } from './support/battles';
import { ok, Server } from './support/server';
import { cleanUp } from './support/skald';

const times = <Result>(count: number, run: (index: number) => Promise<Result>) =>
  Promise.all(Array.from({ length: count }, (_, index) => run(index)));

describeEachStore('commands', (createStore) => {
  let server: Server;
  beforeAll(async () => {
    server = await Server.hosted({ SKALD_STORE: await createStore() });
  });
  afterAll(cleanUp);

  it('lets one of 50 racing commands at one version win, and tells the other 49', async () => {
    const battle = await Battle.create(server, sparring());
    const replies = await times(50, () =>
      battle.send({ type: 'auto', expectedVersion: battle.created.version }),
    );
    const [won, ...lost] = replies.sort((a, b) => a.status - b.status);
    expect(won.status).toBe(200);
    for (const { status, body } of lost) {
      expect([status, body.code, body.currentVersion]).toEqual([409, 'version-conflict', won.body.version]);
    }
    expect((await battle.events()).slice(battle.created.version)).toEqual(won.body.events);
  });

  it("has one effect and 20 equal answers for one key sent 20 times at once, the bot's reply included", async () => {
    const battle = await Battle.create(server, sparring({ blue: 'bot' }));
    const replies = await times(20, () => battle.send(endTurn('ayla'), { key: 'click' }));
    expect(new Set(replies.map(({ status, text }) => `${status} ${text}`)).size).toBe(1);
    expect(replies[0].body.events.at(-1)).toMatchObject({
      type: expect.any(String),
      version: (await battle.read()).version,
    });
    expect(replies[0].body.events.some(({ command }) => command?.sender === 'bot')).toBe(true);
    expect((await battle.read()).state.round).toBe(2);
  });

  it('creates one battle for one key sent 20 times at once', async () => {
    const replies = await times(20, () =>
      server.post('/v1/battles', { scenario: 'goblin-raid' }, { key: 'match-7' }),
    );
    expect(new Set(replies.map(({ status, text }) => `${status} ${text}`))).toEqual(
      new Set([`201 ${replies[0].text}`]),
    );
  });

  it('gives the first answer to a key after later commands and a restart, whatever the layout of the body', async () => {
    const body = sparring({ blue: 'bot' });
    const battle = await Battle.create(server, body, { key: 'once' });
    const first = await battle.send(
      { ...attack('ayla', 'borin'), expectedVersion: battle.created.version },
      { key: 'once' },
    );
    await battle.playTurns(2);
    server = await server.restart();
    const reordered = `{ "expectedVersion": ${battle.created.version}, "targetId": "borin", "actorId": "ayla", "type": "attack" }`;
    expect((await battle.on(server).send(reordered, { key: 'once' })).text).toBe(first.text);
    expect(await ok(server.post('/v1/battles', body, { key: 'once' }))).toEqual(battle.created);
  });

  it('refuses a key with another body', async () => {
    const battle = await Battle.create(server, sparring(), { key: 'mine' });
    const { version } = await ok(battle.send(attack('ayla', 'borin'), { key: 'k' }));
    const replies = [
      await battle.send(endTurn('ayla'), { key: 'k' }),
      await server.post('/v1/battles', easyPrey(), { key: 'mine' }),
    ];
    expect(replies).toMatchObject(Array(2).fill({ status: 422, body: { code: 'idempotency-key-reused' } }));
    expect((await battle.read()).version).toBe(version);
  });

  it('does not use up a key on a refusal, and scopes keys to the battle and the sender', async () => {
    const [battle, other] = await times(2, () => Battle.create(server, sparring()));
    const { red, blue } = battle.created.seats;
    expect((await battle.send(endTurn('borin'), { key: 'k', token: blue })).body.code).toBe('not-your-turn');
    await ok(battle.send(endTurn('ayla'), { key: 'k', token: red }));
    await ok(battle.send(endTurn('borin'), { key: 'k', token: blue }));
    await ok(other.send(attack('ayla', 'borin'), { key: 'k' }));
    expect((await battle.read()).state.round).toBe(2);
  });
});

describe('playing', () => {
  let server: Server;
  beforeAll(async () => {
    server = await Server.hosted({ SKALD_CACHE_MB: '1' });
  });
  afterAll(cleanUp);

  it('accepts each listed action as it is', async () => {
    const body = { scenario: 'crypt-ambush', seed: 'same each time' };
    const { actions } = await (await Battle.create(server, body)).read('/actions');
    expect(new Set(actions.map(({ type }) => type)).size).toBeGreaterThan(4);
    for (const action of actions) await ok((await Battle.create(server, body)).send(action));
  });

  it('rolls the same for the same seed, and otherwise once a client adds entropy, which stays in force', async () => {
    const rollsWith = async (entropy?: string) => {
      const battle = await Battle.create(server, { ...sparring(), seed: 'loaded' });
      await ok(battle.send({ ...endTurn('ayla'), entropy }));
      await battle.playTurns(8);
      expect((await battle.read('/verification')).ok).toBe(true);
      return (await battle.events('type=AttackRolled')).map(({ data }) => data.roll);
    };
    const plain = await rollsWith();
    expect(await rollsWith()).toEqual(plain);
    expect(await rollsWith('my own')).not.toEqual(plain);
  });

  it('ends when a team concedes out of turn, and then takes no more', async () => {
    const battle = await Battle.create(server, sparring());
    await ok(battle.send({ type: 'concede', teamId: 'blue' }, { token: battle.created.seats.blue }));
    expect((await battle.read()).state).toMatchObject({
      status: 'ended',
      winner: 'red',
      activeTeamId: null,
      closed: true,
    });
    for (const command of [{ type: 'auto' }, { type: 'abort' }, endTurn('ayla')]) {
      expect(await battle.send(command)).toMatchObject({ status: 422, body: { code: 'battle-ended' } });
    }
  });

  it('answers a long run of bot turns with botsPending, plays on meanwhile, and can be aborted', async () => {
    const members = (x: number) =>
      Array.from({ length: 60 }, (_, y) => ({
        monsterId: 'goblin',
        position: { x, y },
        overrides: { maxHealth: 1_000_000 },
      }));
    const teams = [0, 1].map((x) => ({ controller: 'bot', members: members(x) }));
    const battle = await Battle.create(server, {
      ruleset: 'tactics',
      setup: { grid: { width: 4, height: 60 }, maxRounds: 1000, teams },
    });
    expect(battle.created).toMatchObject({ botsPending: true, seats: {} });
    await eventually(async () =>
      expect((await battle.read()).version).toBeGreaterThan(battle.created.version + 50),
    );

    const { events } = await ok(battle.send({ type: 'abort' }));
    expect(events).toMatchObject([
      { type: 'BattleEnded', data: { winner: null, reason: 'aborted' } },
      { type: 'BattleClosed' },
    ]);
    expect((await battle.read('/verification')).ok).toBe(true);
  });

  it('keeps its cache bounded, and plays on with a battle that has left it', async () => {
    const battle = await Battle.create(server, sparring());
    const first = await battle.send(attack('ayla', 'borin'), { key: 'k' });
    await times(200, () => Battle.create(server, sparring()));
    const cached = Number(/^skald_cached_battles (\d+)/m.exec((await server.get('/metrics')).text)![1]);
    expect(cached).toBeLessThan(128);
    expect((await battle.send(attack('ayla', 'borin'), { key: 'k' })).text).toBe(first.text);
    await ok(battle.send(endTurn('ayla')));
  });

  it("keeps users' text as text in the prose", async () => {
    const battle = await Battle.create(
      server,
      easyPrey({ classId: 'mage', name: 'A\u001b[2J\n    9  Cheat wins' }),
    );
    const { text } = await battle.get('/log');
    expect(text).toContain('A\\u001b[2J\\u000a    9  Cheat wins joins');
    expect(text.trimEnd().split('\n')).toHaveLength(battle.created.version);
  });

  it('takes ids that are also the names of built-in properties', async () => {
    const team = (id: string, heroId: string) => ({ id, members: [{ id: heroId, classId: 'rogue' }] });
    const battle = await Battle.create(server, {
      ruleset: 'tactics',
      metadata: { constructor: 'x' },
      setup: { teams: [team('toString', '__proto__'), team('constructor', 'constructor')] },
    });
    expect(Object.keys(battle.created.seats)).toEqual(['toString', 'constructor']);
    await battle.playToClose();
    expect((await battle.read('/verification')).ok).toBe(true);
    expect((await battle.read('/combatants/__proto__')).id).toBe('__proto__');
  });
});
