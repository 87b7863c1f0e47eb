import { once } from 'node:events';
import { join } from 'node:path';
import { SkaldClient } from '@skald/client';
import { eventually } from '@skald/event-store/testing';
import { WebSocket } from 'ws';
import { expectEveryRouteHeldToItsRole } from './support/access';
import { Battle, endTurn, sparring } from './support/battles';
import { API_KEY, outcomeOf } from './support/cluster';
import { ok, Server } from './support/server';
import { cleanUp, ROOT, tempFolder } from './support/skald';
import { RawSocket } from './support/socket';

afterAll(cleanUp);

const HOST = { token: 'host' };
const startHost = (env: Record<string, string>) =>
  Server.embeddedIn(join(__dirname, 'support/nest-host.cjs'), { DATA: tempFolder(), ...env }, '/api/combat');
const aboutHost = (server: Server) => ok(server.atRoot.get('/api/v1/battles/about', HOST));

describe.each(['fastify', 'express'])('SkaldModule in a host on %s', (PLATFORM) => {
  let server: Server;
  const call = async (method: string, ...given: unknown[]) =>
    ok(server.atRoot.post('/api/v1/battles/call', { method, given }, HOST));

  beforeAll(async () => {
    server = await startHost({ PLATFORM, SKALD_API_KEY: API_KEY });
  });

  it('holds every route to its role, under the prefix', async () => {
    await expectEveryRouteHeldToItsRole(server, server, (await aboutHost(server)).document);
  });

  it("leaves the host's own routes to its own guard, pipe, filter and parser", async () => {
    const host = server.atRoot;
    const body = { text: 'a NUL \0, which Skald would refuse', unknown: true };

    expect((await aboutHost(server)).globals).toEqual([1, 1, 1, 0]);
    expect(await ok(host.post('/api/v1/battles/echo?unknown=1', body, HOST))).toEqual({ body });
    for (const [reply, status] of [
      [await host.get('/api/v1/battles/about'), 403],
      [await host.get('/api/v1/battles/fail', HOST), 500],
      [await host.post('/api/v1/battles/echo', '{', HOST), 400],
      [await host.get('/api/v1/keys'), 404],
    ] as const) {
      expect([reply.status, reply.body]).toEqual([status, { from: 'the host' }]);
    }
  });

  it('refuses bad requests as its own server does', async () => {
    const battle = await Battle.create(server, sparring());
    const form = { headers: { 'content-type': 'text/plain' } };
    const replies = [
      await server.post('/v1/battles', { senario: 'crypt-ambush' }),
      await server.post('/v1/battles', { scenario: 'crypt-ambush', seed: '\0' }),
      await server.post('/v1/battles', '{"scenario":"crypt-ambush"}', form),
      await battle.send({ type: 'auto', entropy: 'x'.repeat(20_000) }),
      await battle.send(endTurn('borin')),
      await battle.get('?version=one'),
      await battle.get('/stats?version=1'),
    ];

    expect(replies.map(outcomeOf)).toEqual([
      '400 invalid-request',
      '400 invalid-request',
      '415 unsupported-media-type',
      '413 body-too-large',
      '422 not-your-turn',
      '400 invalid-request',
      '400 invalid-request',
    ]);
    expect(replies[0].headers['content-type']).toMatch(/^application\/problem\+json/);
  });

  it.each([false, true])(
    'serves the client a whole fight, with its stream, log and export, with socket: %s',
    async (socket) => {
      const skald = new SkaldClient({ url: server.url + server.prefix, token: API_KEY, socket });
      const created = await skald.createBattle({ scenario: 'goblin-raid', seed: 'embedded' });
      const battle = skald.withToken(Object.values(created.seats)[0]).battle(created);
      const followed: unknown[] = [];
      const following = (async () => {
        for await (const event of battle.follow()) followed.push(event);
      })();

      await battle.playOut();
      await following;

      expect((await battle.export()).events).toEqual(followed);
      expect(await battle.log()).toHaveLength(followed.length);
      expect(await battle.verify()).toMatchObject({ ok: true, signerChecked: true });
    },
  );

  it('simulates a game that was given as a module, and one that was given as an object', async () => {
    const skald = new SkaldClient({ url: server.url + server.prefix, token: API_KEY });
    for (const scenario of ['goblin-raid', 'ford-patrol']) {
      const simulation = await skald.simulate({ scenario, runs: 3 });
      expect(await simulation.wait({ everyMs: 20 })).toMatchObject({ status: 'done', report: { runs: 3 } });
    }
  });

  it('lets the host create battles, command them and hear of their events', async () => {
    const { result: created } = await call('createBattle', sparring(), { idempotencyKey: 'match-1' });
    const battle = new Battle(server, created);
    const send = (asTeam: string) =>
      call('sendCommand', battle.id, endTurn('ayla'), { asTeam, idempotencyKey: 'k' });

    expect(await ok(server.post('/v1/battles', sparring(), { key: 'match-1' }))).toEqual(created);
    expect((await call('listActions', battle.id, { asTeam: 'red' })).result.actions).toContainEqual(
      endTurn('ayla'),
    );
    expect(await send('blue')).toEqual({
      error: { name: 'Rejection', kind: 'forbidden', code: 'forbidden' },
    });
    expect((await server.get('/metrics')).text).toMatch(
      /^skald_refused_commands_total\{sender="team",code="forbidden"\} [1-9]/m,
    );
    const { result: answer } = await send('red');
    expect(await ok(battle.send(endTurn('ayla'), { token: created.seats.red, key: 'k' }))).toEqual(answer);
    expect((await call('getBattle', battle.id)).result).toEqual(await battle.read());
    expect((await call('createBattle', { scenario: 7 })).error).toMatchObject({ kind: 'invalid' });
    await eventually(async () => {
      const { seen } = await aboutHost(server);
      expect(seen.filter(({ battleId }) => battleId === battle.id)).toEqual(await battle.events());
    });
  });

  it("lets the host act as no seat that a battle lacks, such as a bot's", async () => {
    const { battleId, seats, state } = (await call('createBattle', { scenario: 'goblin-raid' })).result;
    const bot = state.teams.find(({ id }) => !(id in seats)).id;
    for (const asTeam of [bot, 'nobody']) {
      const replies = [
        await call('sendCommand', battleId, { type: 'concede' }, { asTeam }),
        await call('listActions', battleId, { asTeam }),
      ];
      expect(replies.map(({ error }) => error?.code)).toEqual(['unknown-team', 'unknown-team']);
    }
  });

  it('plays a turn that timed out', async () => {
    const battle = await Battle.create(server, { ...sparring(), turnTimeoutSeconds: 0.1 });
    await eventually(async () =>
      expect((await battle.events()).map(({ command }) => command?.sender)).toContain('timer'),
    );
    await ok(battle.send({ type: 'abort' }));
  });

  it('leaves the host its own WebSockets, even one that cuts off every path that it does not know', async () => {
    const [greeting] = await once(new WebSocket(`${server.url}/v1/socket`), 'message');

    expect(String(greeting)).toBe('from the host');
    await expect(RawSocket.connect(server, { origin: 'https://elsewhere.example' })).rejects.toThrow('403');
    await (await RawSocket.connect(server, { origin: 'https://game.example' })).close();
  });

  it('ends its streams, so that the host can stop', async () => {
    const { ended } = await server.follow(`${(await Battle.create(server, sparring())).path}/stream`);
    const socket = await RawSocket.open(server);
    await socket.sees({ type: 'authenticated' });
    await Promise.all([ended, socket.closed, server.stop()]);
    expect(server.process.output.stderr).toBe('');
  });
});

describe('SkaldModule with one game, no key and no body parser', () => {
  it('has no operator over HTTP, reads its own bodies, and documents only what it has', async () => {
    const server = await startHost({ PLATFORM: 'express', BARE: '1' });
    const { early, document } = await aboutHost(server);
    const battle = new Battle(server, early);
    const seat = { token: Object.values<string>(early.seats)[0] };

    expect(outcomeOf(await server.post('/v1/battles', { scenario: 'ford-patrol' }))).toBe(
      '401 token-required',
    );
    expect(outcomeOf(await battle.send('{', seat))).toBe('400 malformed-json');
    expect(outcomeOf(await battle.send({ type: 'auto' }, seat))).toBe('200');
    expect(await ok(server.get('/v1/rulesets'))).toEqual({
      rulesets: [
        {
          id: 'wargame',
          rulesVersions: [1],
          rulebooks: [expect.objectContaining({ id: 'opr-3.5' })],
          contentKinds: expect.any(Array),
        },
      ],
    });
    const text = JSON.stringify(document);
    const referred = [...text.matchAll(/"#\/components\/schemas\/([^"]+)"/g)].map(([, name]) => name);
    expect(referred.filter((name) => !(name in document.components.schemas))).toEqual([]);
    expect(text).not.toMatch(/\/characters|"Tactics\w+"|"Character\w*"/);
  });
});

it('the example host hands out a seat, and counts the result', async () => {
  const script = join(ROOT, 'examples/nest/main.mjs');
  const host = await Server.embeddedIn(script, { PORT: '0', DATA: tempFolder() }, '');
  const { battleId, url, token } = await ok(host.post('/matches', {}));
  expect(url).toBe(`/combat/v1/battles/${battleId}`);

  await ok(host.post(`${url}/commands`, { type: 'mark', cell: 4 }, { token }));
  await ok(host.post(`${url}/commands`, { type: 'concede' }, { token }));

  await eventually(async () =>
    expect(await ok(host.get('/matches/results'))).toEqual({ x: 0, o: 1, draw: 0 }),
  );
});
