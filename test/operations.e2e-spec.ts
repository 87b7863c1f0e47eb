import { once } from 'node:events';
import { request } from 'node:http';
import { describePostgres, eventually } from '@skald/event-store/testing';
import { Battle, endTurn, sparring } from './support/battles';
import { metric, outcomeOf, startServers, times } from './support/cluster';
import { holdAppends, withApplicationName } from './support/postgres-faults';
import { ok, Server } from './support/server';
import { cleanUp, skaldProcess } from './support/skald';

const linesOf = ({ process }: Server) =>
  process.output.stdout
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line));

afterAll(cleanUp);

describe('a running server', () => {
  let server: Server;
  beforeAll(async () => void (server = await Server.start({ SKALD_RATELIMIT: '5' })));

  it('warns of a setting that it does not know', () => {
    expect(linesOf(server)[0]).toMatchObject({
      level: 'warn',
      msg: expect.stringMatching(/SKALD_RATELIMIT is not a setting.*SKALD_RATE_LIMIT/),
    });
  });

  it('keeps another from its port, which says so', async () => {
    const { code, stderr } = await skaldProcess(['serve', '--port', new URL(server.url).port]);

    expect({ code, stderr }).toEqual({
      code: 1,
      stderr: expect.stringMatching(/^[^\n]*that port is in use.\n$/),
    });
  });

  it('logs each request as JSON, under the id that its reply has', async () => {
    const battle = await Battle.create(server, sparring());

    const { headers } = await battle.send(endTurn('borin'));

    const line = {
      level: 'info',
      reqId: headers['x-request-id'],
      method: 'POST',
      route: '/v1/battles/:id/commands',
      id: battle.id,
      status: 422,
      ms: expect.any(Number),
    };
    await eventually(() => expect(linesOf(server)).toContainEqual(expect.objectContaining(line)));
  });

  it("keeps a proxy's request id if it is plain, and gives one even to a request that has no route", async () => {
    const idOf = async (path: string, given: string) =>
      (await server.get(path, { headers: { 'x-request-id': given } })).headers['x-request-id'];

    for (const path of ['/v1/keys', '/v1/nothing', '/%zz']) {
      expect(await idOf(path, 'edge-7:a.1')).toBe('edge-7:a.1');
    }
    expect(await idOf('/v1/keys', '"},{"level":"error')).toMatch(/^[0-9a-f-]{36}$/);
  });

  it('counts commands, conflicts, turns, requests, streams and cached battles', async () => {
    const series = [
      'skald_commands_total{ruleset="tactics",type="end-turn"}',
      'skald_conflicts_total{kind="expected-version"}',
      'skald_server_turns_total{ruleset="tactics",sender="bot"}',
      'skald_request_duration_seconds_count{method="POST",route="/v1/battles/:id/commands",status="200"}',
      'skald_open_streams',
      'skald_cached_battles',
    ];
    const read = () => times(series.length, (i) => metric(server, series[i]));
    const before = await read();

    const battle = await Battle.create(server, sparring({ blue: 'bot' }));
    await ok(battle.send(endTurn('ayla')));
    await battle.send({ ...endTurn('ayla'), expectedVersion: 1 });
    await server.follow(`${battle.path}/stream`);

    expect(await read()).toEqual(before.map((count) => count + 1));
    expect(await metric(server, 'process_resident_memory_bytes')).toBeGreaterThan(0);
  });

  it('stops although a client never finishes its request and nothing reads its log', async () => {
    server.process.child.stdout.pause();
    const headers = { 'content-type': 'application/json', 'content-length': 100 };
    request(`${server.url}/v1/battles`, { method: 'POST', headers })
      .on('error', () => undefined)
      .write('{');
    await times(20, async () => {
      for (let i = 0; i < 100; i++) {
        await server.get('/v1/keys', { headers: { 'x-request-id': 'x'.repeat(64) } });
      }
    });

    server.process.child.kill('SIGINT');

    expect(await once(server.process.child, 'exit')).toEqual([0, null]);
  });
});

describe('a server that cannot start', () => {
  it('names every bad setting, and repeats no value', async () => {
    const bad = {
      SKALD_PORT: 'eighty',
      SKALD_STORE: 'mysql://root:hunter2@localhost',
      SKALD_SECRET: 'too-short-a-secret',
      SKALD_API_KEY: 'short-key',
      SKALD_TRUSTED_KEYS: 'abc123',
      SKALD_ORIGINS: 'https://game.example/play',
      SKALD_RATE_LIMIT: '-12',
      SKALD_MAX_STREAMS: '1.5',
      SKALD_LOG_LEVEL: 'loud',
    };

    const { code, stdout, stderr } = await skaldProcess(['serve'], bad);

    expect({ code, stdout }).toEqual({ code: 1, stdout: '' });
    expect(stderr.match(/SKALD_\w+(?= must)/g)?.sort()).toEqual(Object.keys(bad).sort());
    for (const value of Object.values(bad)) expect(stderr).not.toContain(value);
  });
});

describePostgres('a server that is told to stop', (createStore) => {
  it('ends its streams, answers the command under way, and leaves the rest to another', async () => {
    const store = await createStore();
    const [leaving, staying] = await startServers(withApplicationName(store, 'leaving'), store);
    const battle = await Battle.create(leaving, sparring({ blue: 'bot' }));
    const stream = await leaving.follow(`${battle.path}/stream`);
    const hold = await holdAppends(store, 'leaving');
    const underWay = battle.send(endTurn('ayla'));
    await hold.met();

    const stopped = leaving.stop();
    await stream.ended;
    await hold.mend();

    expect(await ok(underWay)).toMatchObject({ botsPending: true });
    expect(await stopped).toBe(0);
    expect(linesOf(leaving).slice(-3)).toMatchObject([
      { msg: 'Stopping' },
      { status: 200 },
      { msg: 'Stopped' },
    ]);
    await eventually(async () => expect((await battle.on(staying).read()).state).toMatchObject({ round: 2 }));
    expect(outcomeOf(await battle.on(staying).send(endTurn('ayla')))).toBe('200');
  });
});
