import { join } from 'node:path';
import { SkaldClient } from '@skald/client';
import { describeEachStore, eventually } from '@skald/event-store/testing';
import { attack, Battle, sparring } from './support/battles';
import { API_KEY, metric, outcomeOf, settingsFor } from './support/cluster';
import { GOLDEN } from './support/golden-battles';
import { ok, Server } from './support/server';
import { cleanUp, skald } from './support/skald';

jest.setTimeout(120_000);
afterAll(cleanUp);

describeEachStore('the feed', (createStore) => {
  let server: Server;
  let client: SkaldClient;
  let [real, practice, fork]: Battle[] = [];
  let [characterId, importedId] = ['', ''];
  const rows = (filter: object = {}) => client.feed({ ...filter, context: true, limit: 1000 }).all();
  const listed = async (filter: object) =>
    (await client.battles(filter).all()).map(({ battleId }) => battleId);

  beforeAll(async () => {
    server = await Server.hosted(settingsFor(await createStore()));
    client = new SkaldClient({ url: server.url, token: API_KEY });
    ({ characterId } = await client.createCharacter({
      name: 'Ayla',
      classId: 'mage',
      metadata: { player: '7' },
    }));
    real = await Battle.create(server, { ...sparring(), metadata: { match: '1' } });
    // Long enough that its fork takes several appends, and several batches of the projections.
    await real.playTurns(330);
    practice = await Battle.create(server, { ...sparring(), seed: 'x' });
    fork = await real.fork({ version: (await real.read()).version });
    await ok(fork.send({ type: 'abort' }));
    const imported = await skald(
      ['import', join(GOLDEN, 'wargame-1-border-clash.json'), '--json'],
      server.env,
    );
    importedId = JSON.parse(imported.stdout).battleId;
    await eventually(async () => expect(await listed({})).toHaveLength(4));
  });
  afterAll(() => server.stop());

  it('says what each event is of, and the same after a rebuild', async () => {
    const all = await rows();
    const contextsOf = (id: string) => {
      const own = all.filter(({ event }) => [event.battleId, event.characterId].includes(id));
      return [...new Set(own.map(({ event, ...context }) => JSON.stringify(context)))].map((text) =>
        JSON.parse(text),
      );
    };
    const ofMatch = { ruleset: 'tactics', metadata: { match: '1' } };

    expect(all.map(({ event }) => event)).toEqual(await client.feed({ limit: 1000 }).all());
    expect(contextsOf(characterId)).toEqual([
      { ruleset: 'tactics', practice: false, metadata: { player: '7' }, inherited: false },
    ]);
    expect(contextsOf(real.id)).toEqual([{ ...ofMatch, practice: false, inherited: false }]);
    expect(contextsOf(practice.id)).toMatchObject([{ practice: true, inherited: false }]);
    expect(contextsOf(importedId)).toMatchObject([{ ruleset: 'wargame', inherited: true }]);
    expect(contextsOf(fork.id)).toEqual(
      [true, false].map((inherited) => ({ ...ofMatch, practice: true, inherited })),
    );
    const firstOwn = all.find(({ event, inherited }) => event.battleId === fork.id && !inherited)!.event;
    expect([firstOwn.type, firstOwn.version > 1000]).toEqual(['BattleForked', true]);

    expect((await skald(['projections', 'rebuild'], server.env)).code).toBe(0);
    expect(await rows()).toEqual(all);
  });

  it('filters by practice, as the list does, and that by content and by being closed', async () => {
    const all = await rows();
    for (const wanted of [true, false]) {
      expect(await rows({ practice: wanted })).toEqual(all.filter((row) => row.practice === wanted));
    }
    const { contentHash } = await real.read();
    expect(await listed({ practice: false, ruleset: 'tactics' })).toEqual([real.id]);
    expect(await listed({ practice: true, contentHash })).toEqual([fork.id, practice.id]);
    expect(await listed({ closed: true })).toEqual([fork.id, importedId]);
    expect(await listed({ closed: false, origin: 'created' })).toEqual([practice.id, real.id]);
    expect(await listed({ contentHash: '0'.repeat(64) })).toEqual([]);
  });

  it('is read backwards too, by the command as well, and goes on from there', async () => {
    const filter = { type: ['BattleStarted', 'RoundStarted', 'CharacterCreated'], practice: false };
    const newest = client.feed({ ...filter, order: 'newest', context: true, limit: 70 });
    const reversed = (await rows(filter)).reverse();
    expect(reversed.length).toBeGreaterThan(140);
    expect(await newest.all()).toEqual(reversed);

    const flags = ['--order', 'newest', '--practice', 'false', '--type', filter.type.join()];
    const lines = (await skald(['feed', ...flags], server.env)).stdout.trim().split('\n');
    expect(lines.map((line) => JSON.parse(line))).toMatchObject(reversed);

    const { last } = await newest.page();
    const later = await client.createCharacter({ name: 'Borin', classId: 'mage' });
    await eventually(async () =>
      expect(await client.feed({ ...filter, cursor: last }).all()).toMatchObject([
        { characterId: later.characterId },
      ]),
    );
  });

  it('warns of a type that no ruleset has', async () => {
    const { warnings } = await client.feed({ type: ['BattleEnded', 'ItemGranted', 'DamageDealed'] }).page();
    expect(warnings).toEqual(['no loaded ruleset has an event DamageDealed (did you mean "DamageDealt"?)']);
    expect(await client.feed({ type: 'BattleErased' }).page()).not.toHaveProperty('warnings');
  });

  it('is a stream too, with the same filters, that resumes from Last-Event-ID', async () => {
    const path = '/v1/events/stream?type=TurnStarted&practice=false';
    const expected = () => client.feed({ type: 'TurnStarted', practice: false, limit: 1000 }).all();
    const whole = await server.follow(path);
    const { version } = await real.read();
    await real.playTurns(2);
    await eventually(async () => {
      expect(whole.events.map(({ data }) => data)).toEqual(await expected());
      expect(whole.events.at(-1)!.data.version).toBeGreaterThan(version);
    });

    const resumed = await server.follow(`${path}&cursor=0`, {
      headers: { 'last-event-id': String(whole.events[4].id) },
    });
    await eventually(() => expect(resumed.events).toEqual(whole.events.slice(5)));
    for (const stream of [whole, resumed]) stream.close();
    expect(outcomeOf(await server.get(path, { headers: { 'last-event-id': 'x' } }))).toBe(
      '400 invalid-request',
    );
  });

  it('is followed by the client across a restart, and printed by the command', async () => {
    const endings = client.followFeed({ type: 'BattleEnded', practice: true });
    const seen = [];
    while (seen.at(-1)?.event.battleId !== fork.id) seen.push((await endings.next()).value);

    server = await server.reopen({ SKALD_PORT: new URL(server.url).port });
    await ok(practice.on(server).send({ type: 'abort' }));
    while (seen.at(-1).event.battleId !== practice.id) seen.push((await endings.next()).value);
    await endings.return();

    const { stdout } = await skald(['feed', '--type', 'BattleEnded', '--practice'], server.env);
    expect(
      stdout
        .trimEnd()
        .split('\n')
        .map((line) => JSON.parse(line)),
    ).toEqual(seen);
  });
});

it('logs and counts each refused command, with its battle, sender and code, and nothing of what it said', async () => {
  const server = await Server.hosted({ SKALD_API_KEY: API_KEY });
  const battle = await Battle.create(server, sparring());
  const { seats, spectatorToken } = battle.created;
  await battle.send(attack('ayla', 'a-private-name'), { token: seats.red });
  await battle.send(attack('ayla', 'borin'), { token: seats.blue });
  await battle.send({ type: 'auto' }, { token: spectatorToken });
  await battle.send({ type: 'auto' }, { token: null });
  await battle.send({ type: 'auto', expectedVersion: 1 });
  await battle.send({});
  await ok(battle.send({ type: 'auto' }));

  const refusals = () =>
    server.log
      .split('\n')
      .filter((line) => line.includes('was refused'))
      .map((line) => JSON.parse(line));
  await eventually(() =>
    expect(refusals()).toMatchObject(
      [
        { sender: 'team', teamId: 'red', code: expect.stringContaining('unknown') },
        { sender: 'team', teamId: 'blue', code: 'forbidden' },
        { sender: 'spectator', code: 'forbidden' },
        { sender: 'unknown', code: 'token-required' },
        { sender: 'operator', code: 'version-conflict' },
        { sender: 'operator', code: 'invalid-request' },
      ].map((line) => ({ ...line, battleId: battle.id })),
    ),
  );
  expect(server.log).not.toContain('a-private-name');
  expect(await metric(server, 'skald_refused_commands_total{')).toBe(6);
  expect(await metric(server, 'skald_refused_commands_total{sender="team",code="forbidden"')).toBe(1);
});
