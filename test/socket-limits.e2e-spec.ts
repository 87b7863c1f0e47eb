import { once } from 'node:events';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { eventually } from '@skald/event-store/testing';
import { Battle, endTurn, sparring } from './support/battles';
import { API_KEY, metric, outcomeOf, times } from './support/cluster';
import { ok, Server } from './support/server';
import { cleanUp } from './support/skald';
import { outcomeOfFrame, RawSocket } from './support/socket';
import { Watch, watchedBattle } from './support/watch';

const GAME = 'https://game.example';

afterAll(cleanUp);

const handshake = (server: Server, headers: Record<string, string>) =>
  RawSocket.connect(server, headers).then(
    (socket) => socket.close().then(() => 'opened'),
    (error) => error.message,
  );

const openOn = async (server: Server) => [
  await metric(server, 'skald_open_sockets'),
  await metric(server, 'skald_open_streams'),
];

describe('the handshake', () => {
  let keyed: Server;
  let keyless: Server;
  beforeAll(async () => {
    keyed = await Server.start({ SKALD_API_KEY: API_KEY, SKALD_ORIGINS: GAME });
    keyless = await Server.hosted({ SKALD_ORIGINS: GAME });
  });

  it("is taken from a program, the server's own pages and an allowed origin, and from no other page", async () => {
    for (const server of [keyed, keyless]) {
      const origins = [server.url, GAME, 'https://elsewhere.example', `${GAME}.elsewhere.example`, 'null'];
      expect(await handshake(server, {})).toBe('opened');
      expect(await Promise.all(origins.map((origin) => handshake(server, { origin })))).toEqual([
        'opened',
        'opened',
        ...Array(3).fill('403 foreign-origin'),
      ]);
    }
  });

  it('is taken for any Host only by a server with a key', async () => {
    const behindProxy = { host: 'skald.example', origin: 'https://skald.example' };

    expect(await handshake(keyed, behindProxy)).toBe('opened');
    expect(await handshake(keyless, behindProxy)).toBe('403 foreign-host');
  });

  it('makes one with no token the operator only where there is no key', async () => {
    const [open, closed] = await Promise.all([keyless, keyed].map((one) => RawSocket.open(one, null)));

    await open.sees({ type: 'authenticated', role: 'operator' });
    expect(await closed.closed).toBe('1008 token-required');
  });

  it('gets a problem if a proxy has dropped its Upgrade, or it is malformed', async () => {
    const offer = { connection: 'Upgrade', upgrade: 'websocket' };
    const [plain, malformed] = [
      await keyed.get('/v1/socket'),
      await keyed.get('/v1/socket', { headers: offer }),
    ];

    expect([outcomeOf(plain), plain.headers.upgrade]).toEqual(['426 upgrade-required', 'websocket']);
    expect(outcomeOf(malformed)).toBe('400 malformed-request');
    expect(malformed.body.detail).toMatch(/Sec-WebSocket-Key/);
  });

  it("leaves other requests that offer an upgrade their plain answers, as Java's client expects", async () => {
    const headers = { connection: 'Upgrade, HTTP2-Settings', upgrade: 'h2c', 'http2-settings': 'AAMAAABk' };
    const battle = await Battle.create(keyed, { ...sparring(), metadata: { title: 'ü' } }, { headers });

    for (let turn = 0; turn < 30; turn++) await ok(battle.send({ type: 'auto' }, { headers }));

    const offer = { connection: 'Upgrade', upgrade: 'websocket' };
    expect(await battle.read('', { headers: offer })).toMatchObject({ metadata: { title: 'ü' } });
    expect(keyed.log).not.toMatch(/Warning/);
  });

  it('does the server no harm when it is sent behind another request, or is hung up on', async () => {
    const { hostname, port } = new URL(keyed.url);
    const start = (path: string) => `GET ${path} HTTP/1.1\r\nHost: ${hostname}\r\n`;
    const offer = `${start('/v1/socket')}Connection: Upgrade\r\nUpgrade: websocket\r\n\r\n`;
    const [behind, gone] = [0, 1].map(() => connect(Number(port), hostname).on('error', () => undefined));

    behind.write(`${start('/health/live')}\r\n${offer}`);
    gone.write(offer, () => gone.resetAndDestroy());
    await text(behind).catch(() => undefined);

    expect(await handshake(keyed, {})).toBe('opened');
  });

  it('has to be followed by a token within ten seconds, while a socket that has one hears heartbeats', async () => {
    const [mute, hasty] = await times(2, () => RawSocket.connect(keyed));
    const patient = await RawSocket.open(keyed);
    const pinged = once(patient.webSocket, 'ping');

    expect(outcomeOfFrame(await hasty.follow('x'))).toBe('401 token-required');
    expect(await mute.closed).toBe('1008 token-required');
    await pinged;
    await patient.sees({ type: 'heartbeat' });
  });
});

describe("a socket's limits", () => {
  const RATE_LIMIT = 10;
  const watch = new Watch();
  let server: Server;
  beforeAll(async () => {
    server = await Server.hosted({
      ...watch.env,
      SKALD_API_KEY: API_KEY,
      SKALD_RATE_LIMIT: `${RATE_LIMIT}`,
      SKALD_MAX_STREAMS_PER_TOKEN: '3',
      SKALD_STREAM_STALL_SECONDS: '1',
    });
  });
  afterEach(() => eventually(async () => expect(await openOn(server)).toEqual([0, 0])));

  it("counts each frame against the token's rate limit, which it shares with HTTP", async () => {
    const battle = await Battle.create(server, sparring());
    const token = battle.created.seats.blue;
    const socket = await RawSocket.open(server, token);

    const sent = times(RATE_LIMIT * 3, () => socket.command(battle.id, endTurn('borin')));
    await socket.sees({ type: 'problem' });
    const overHttp = await battle.get('', { token });

    const replies = await sent;
    expect(replies.map(outcomeOfFrame).slice(0, RATE_LIMIT)).toEqual([
      ...Array(RATE_LIMIT - 1).fill('422 not-your-turn'),
      '429 rate-limited',
    ]);
    // Each holds up those behind it, so most of these meet a later second.
    expect(replies.filter(({ problem }) => problem.status === 429).length).toBeLessThan(RATE_LIMIT * 1.5);
    expect(replies[RATE_LIMIT - 1].retryAfterSeconds).toBe(1);
    expect(outcomeOf(overHttp)).toBe('429 rate-limited');
    await socket.close();
  });

  it('counts a bad token against its address, which a good one does not depend on', async () => {
    const sockets = await times(RATE_LIMIT * 2, () => RawSocket.connect(server));
    for (const socket of sockets) socket.send({ type: 'authenticate', token: 'guess' });
    const good = await RawSocket.open(server);

    const closings = await Promise.all(sockets.map(({ closed }) => closed));

    expect(new Set(closings)).toEqual(new Set(['1008 bad-token', '1013 rate-limited']));
    await good.sees({ type: 'authenticated' });
    await good.close();
  });

  it('counts itself and each battle that it follows as a stream', async () => {
    const battle = await Battle.create(server, sparring());
    const token = battle.created.spectatorToken;
    const socket = await RawSocket.open(server, token);

    const replies = await times(3, () => socket.follow(battle.id));

    expect(replies.map(outcomeOfFrame)).toEqual(['following', 'following', '429 too-many-streams']);
    expect(await (await RawSocket.open(server, token)).closed).toBe('1013 too-many-streams');
    expect(outcomeOf(await battle.get('/stream', { token }))).toBe('429 too-many-streams');
    socket.send({ type: 'unfollow', id: replies[0].id });
    expect(outcomeOfFrame(await socket.follow(battle.id))).toBe('following');
    socket.webSocket.terminate();
  });

  it('answers every command of a sender that never waits', async () => {
    const battle = await Battle.create(server, watchedBattle());
    const socket = await RawSocket.open(server);

    const replies = await times(1000, () => socket.command(battle.id, { type: 'count' }));

    const versions = replies.map(({ answer }) => answer.version);
    expect(versions).toEqual([...new Set(versions)].sort((a, b) => a - b));
    expect((await battle.read()).state.count).toBe(1000);
    await socket.close();
  });

  it('ends at a flood of pings, which no other limit counts', async () => {
    const socket = await RawSocket.open(server);
    let pongs = 0;

    socket.webSocket.on('pong', () => ++pongs < 2000 && socket.webSocket.ping()).ping();

    expect(await socket.closed).toBe('1006');
    expect(pongs).toBeGreaterThanOrEqual(999);
  });

  it('cuts off a reader that takes nothing, and plays no more of its commands meanwhile', async () => {
    const battle = await Battle.create(server, watchedBattle());
    const socket = await RawSocket.open(server);
    await socket.sees({ type: 'authenticated' });

    socket.webSocket.pause();
    // Each answer is about 70 kB, so all of them are far more than Linux buffers between server and reader.
    void times(2000, () => socket.command(battle.id, { type: 'count', times: 200 }));

    await eventually(async () => expect(await openOn(server)).toEqual([0, 0]), 50_000);
    expect((await battle.read()).state.count).toBeLessThan(1000 * 200);
    socket.webSocket.terminate();
  });
});

describe('a server that stops', () => {
  it('answers the commands that it has taken, says that it is going away, and waits for no mute peer', async () => {
    const server = await Server.start({ SKALD_API_KEY: API_KEY });
    const battle = await Battle.create(server, sparring());
    const [busy, mute] = await times(2, () => RawSocket.open(server));
    await mute.follow(battle.id);
    mute.webSocket.pause();
    void times(600, () => busy.command(battle.id, { type: 'auto' }));
    await busy.sees({ type: 'answer' });

    expect(await server.stop()).toBe(0);

    expect(await busy.closed).toBe('1001 shutting-down');
    const { version } = await battle.on(await Server.hosted(server.env)).read();
    expect(busy.frames.at(-1).answer.version).toBe(version);
    mute.webSocket.terminate();
  });

  it('has stored all that it answered when it is killed', async () => {
    const server = await Server.start({ SKALD_API_KEY: API_KEY });
    const battles = await times(16, () => Battle.create(server, sparring()));
    const socket = await RawSocket.open(server);
    void times(8000, (i) => socket.command(battles[i % 16].id, { type: 'auto' }));
    await eventually(() => expect(socket.frames.length).toBeGreaterThan(200));

    const next = await server.restart();

    await socket.closed;
    const stored = await Promise.all(battles.map((battle) => battle.on(next).events()));
    const hashes = new Set(stored.flat().map(({ hash }) => hash));
    expect(socket.frames.slice(1).filter(({ answer }) => !hashes.has(answer.hash))).toEqual([]);
  });
});
