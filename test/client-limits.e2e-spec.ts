import { once } from 'node:events';
import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { eventually } from '@skald/event-store/testing';
import { Battle, sparring } from './support/battles';
import { metric, outcomeOf, tally, times } from './support/cluster';
import { Server } from './support/server';
import { cleanUp } from './support/skald';

let server: Server;
const openStreams = (count: number) =>
  eventually(async () => expect(await metric(server, 'skald_open_streams')).toBe(count));

beforeAll(async () => {
  server = await Server.start({
    SKALD_RATE_LIMIT: '5',
    SKALD_MAX_STREAMS: '3',
    SKALD_MAX_STREAMS_PER_TOKEN: '2',
    SKALD_STREAM_STALL_SECONDS: '1',
  });
});
afterEach(() => openStreams(0));
afterAll(cleanUp);

describe('the rate limit', () => {
  it('slows one token, until the time that it names, and no other', async () => {
    const battle = await Battle.create(server, sparring());
    const { red, blue } = battle.created.seats;

    const replies = await times(60, () => battle.get('', { token: red }));

    expect(Object.keys(tally(replies)).sort()).toEqual(['200', '429 rate-limited']);
    expect(tally(replies)[200]).toBeGreaterThanOrEqual(5);
    expect(tally(await times(5, () => battle.get('', { token: blue })))).toEqual({ 200: 5 });
    await sleep(1000 * Number(replies.find(({ status }) => status === 429)!.headers['retry-after']));
    expect(outcomeOf(await battle.get('', { token: red }))).toBe('200');
  });

  it('is off for the operator', async () => {
    expect(tally(await times(60, () => server.get('/v1/battles')))).toEqual({ 200: 60 });
  });
});

describe('open streams', () => {
  it('are capped for a token and for the server, and a closed one makes room', async () => {
    const battle = await Battle.create(server, sparring());
    const { red, blue } = battle.created.seats;
    const follow = (token: string) => server.follow(`${battle.path}/stream`, { token });
    const refusal = (detail: RegExp) => ({
      status: 429,
      headers: { 'retry-after': '5' },
      body: { code: 'too-many-streams', detail: expect.stringMatching(detail) },
    });

    const streams = [await follow(red), await follow(red)];
    expect(await battle.get('/stream', { token: red })).toMatchObject(refusal(/this token has 2/));
    streams.push(await follow(blue));
    expect(await battle.get('/stream', { token: blue })).toMatchObject(refusal(/this server has 3/));
    streams[0].close();
    await openStreams(2);
    streams.push(await follow(red));

    expect(streams.map(({ status }) => status)).toEqual([200, 200, 200, 200]);
    for (const stream of streams) stream.close();
  });

  it('give their places back when a connection that asked for several at once closes', async () => {
    const battle = await Battle.create(server, sparring());
    const { hostname, port, host } = new URL(server.url);
    const socket = connect(Number(port), hostname).resume();
    socket.write(`GET ${battle.path}/stream HTTP/1.1\r\nHost: ${host}\r\n\r\n`.repeat(3));
    await openStreams(3);

    await once(socket.destroy(), 'close');

    await openStreams(0);
  });

  it('take no place for a HEAD request', async () => {
    const battle = await Battle.create(server, sparring());

    expect((await server.send('HEAD', `${battle.path}/stream`, undefined)).status).toBe(200);
  });

  it('cut off a reader that takes nothing, which then resumes where it was', async () => {
    // Long names take the log past the 4 MB that Linux buffers between server and reader.
    const { ruleset, setup } = sparring({ red: 'bot', blue: 'bot' });
    const bots = JSON.stringify({ ruleset, setup: { ...setup, maxRounds: 750 } });
    const battle = await Battle.create(
      server,
      JSON.parse(bots.replace(/ayla|borin|red|blue/g, (id) => id.padEnd(64, 'a'))),
    );
    const prompt = await server.follow(`${battle.path}/stream`);
    await prompt.ended;
    const { version } = await battle.read();
    expect(prompt.events).toHaveLength(version);

    const slow = await server.follow(`${battle.path}/stream`);
    slow.response.pause();
    await openStreams(0);
    slow.response.resume();
    await slow.ended;

    const taken = slow.events.length;
    expect(taken).toBeLessThan(version);
    const rest = await server.follow(`${battle.path}/stream`, { headers: { 'last-event-id': `${taken}` } });
    await rest.ended;
    expect([...slow.events, ...rest.events].map(({ id }) => id)).toEqual(
      Array.from({ length: version }, (_, i) => i + 1),
    );
  }, 180_000);
});
