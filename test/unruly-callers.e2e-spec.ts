import { once } from 'node:events';
import { connect } from 'node:net';
import type { Socket } from 'node:net';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { eventually } from '@skald/event-store/testing';
import { Battle, endTurn, sparring } from './support/battles';
import { API_KEY, outcomeOf, tally, times } from './support/cluster';
import { ok, Server } from './support/server';
import { cleanUp } from './support/skald';
import { Watch, watchedBattle } from './support/watch';

const RATE_LIMIT = 10;
const MIB = 1024 * 1024;

const watch = new Watch();
const sockets: Socket[] = [];
let server: Server;

beforeAll(async () => {
  server = await Server.hosted({
    ...watch.env,
    SKALD_API_KEY: API_KEY,
    SKALD_RATE_LIMIT: `${RATE_LIMIT}`,
    SKALD_STREAM_STALL_SECONDS: '2',
  });
});
afterEach(() => sockets.splice(0).forEach((socket) => socket.destroy()));
afterAll(cleanUp);

/** Sends the head of a request, and no more. */
function begin(route: string, token?: string, length = 0, count = 1) {
  const { hostname, port } = new URL(server.url);
  const socket = connect(Number(port), hostname).on('error', () => undefined);
  const headers = [`Host: ${hostname}`, 'Content-Type: application/json', `Content-Length: ${length}`];
  if (token) headers.push(`Authorization: Bearer ${token}`);
  socket.write(`${route} HTTP/1.1\r\n${headers.join('\r\n')}\r\n\r\n`.repeat(count));
  sockets.push(socket);
  return socket;
}

const statusOf = async (socket: Socket) => String((await once(socket, 'data'))[0]).split(' ')[1];
const closed = (socket: Socket) => new Promise((resolve) => socket.once('close', resolve));

describe('a body', () => {
  it('is not waited for until its caller is admitted', async () => {
    const battle = await Battle.create(server, sparring());
    const { spectatorToken, seats } = battle.created;
    const statuses = [
      await statusOf(begin('POST /v1/battles', undefined, 4 * MIB)),
      await statusOf(begin('POST /v1/battles', 'forged', 4 * MIB)),
      await statusOf(begin('POST /nothing', undefined, 4 * MIB)),
      await statusOf(begin('POST /v1/odds', spectatorToken, 4 * MIB)),
      await statusOf(begin('POST /v1/odds', seats.red, 40_000)),
    ];
    await times(RATE_LIMIT, () => battle.get('', { token: seats.blue }));
    statuses.push(await statusOf(begin(`POST ${battle.path}/commands`, seats.blue, 100)));

    expect(statuses).toEqual(['401', '401', '404', '403', '413', '429']);
  });

  it('is not waited for where there is no route, whatever the method', async () => {
    for (const method of ['POST', 'PATCH', 'QUERY']) {
      expect(await statusOf(begin(`${method} /nowhere`, API_KEY, 1000))).toBe('404');
    }
  });

  it('that was refused is still taken, for a client that looks for the reply only then', async () => {
    await sleep(1000);
    const socket = begin('POST /v1/battles', undefined, 16 * MIB).pause();
    expect(await new Promise((sent) => socket.write(Buffer.alloc(16 * MIB), sent))).toBeFalsy();
    expect(await text(socket)).toMatch(/^HTTP\/1.1 401 .*token-required/s);
  });

  it('costs its connection only when refused, so that a pool never puts another request behind it', async () => {
    const connectionOf = async (socket: Socket) =>
      /^connection: (.*)/im.exec(String((await once(socket, 'data'))[0]))[1];
    const admitted = begin('POST /v1/battles', API_KEY, MIB);
    admitted.write(JSON.stringify(sparring()).padEnd(MIB));
    expect(await connectionOf(admitted)).toBe('keep-alive');
    expect(await connectionOf(begin('POST /v1/battles', undefined, 100))).toBe('keep-alive');
    expect(await connectionOf(begin('POST /v1/battles', undefined, MIB))).toBe('close');
  });

  it('is held to its limit when it does not say its length', async () => {
    const { created } = await Battle.create(server, sparring());
    const reply = await fetch(`${server.url}/v1/odds`, {
      method: 'POST',
      headers: { authorization: `Bearer ${created.seats.red}`, 'content-type': 'application/json' },
      body: new Blob([' '.repeat(40_000)]).stream(),
      duplex: 'half',
    } as RequestInit);
    expect(await reply.json()).toMatchObject({ code: 'body-too-large' });
  });

  it('that is large waits unread while eight others are unfinished, and a small one does not', async () => {
    const unfinished = Array.from({ length: 8 }, () => begin('POST /v1/battles', API_KEY, MIB));
    await times(8, (i) => new Promise((sent) => unfinished[i].write('{', sent)));
    // Connections are accepted in order, so the server has the eight once it answers a ninth.
    await statusOf(begin('GET /health/live'));
    const battle = await Battle.create(server, sparring());
    let isAnswered = false;

    const large = server
      .post('/v1/battles', JSON.stringify(sparring()).padEnd(MIB))
      .finally(() => (isAnswered = true));
    await ok(battle.send(endTurn('ayla')));
    await sleep(300);
    expect(isAnswered).toBe(false);
    unfinished[0].destroy();

    expect(outcomeOf(await large)).toBe('201');
    expect(server.log).not.toContain('A request failed');
  });
});

describe('a caller with no valid token', () => {
  it.each([
    ['/v1/battles', null, '401 token-required'],
    ['/v1/battles', 'forged', '401 bad-token'],
    ['/nothing', null, '404 route-not-found'],
    ['/docs', null, '200'],
  ])('is limited on %s, and keeps nobody else out', async (path, token, usual) => {
    const battle = await Battle.create(server, sparring());
    await eventually(async () => expect(outcomeOf(await server.get(path, { token }))).toBe(usual));

    const replies = await times(6 * RATE_LIMIT, () => server.get(path, { token }));

    expect(tally(replies)['429 rate-limited']).toBeGreaterThan(RATE_LIMIT);
    const others = await Promise.all([
      battle.get('', { token: battle.created.spectatorToken }),
      server.get('/docs'),
      ...['/health/live', '/v1/keys', '/'].map((open) => server.get(open, { token: null })),
    ]);
    expect(tally(others)).toEqual({ 200: 5 });
  });

  it('loses a connection on which it sends on, over its limit, without waiting for answers', async () => {
    await closed(begin('GET /v1/battles', undefined, 0, 500).resume());
  });
});

describe('a token', () => {
  it('is limited on the pages that need none, even once it is revoked', async () => {
    const battle = await Battle.create(server, sparring());
    await ok(server.post(`${battle.path}/tokens`, {}));
    const replies = await times(6 * RATE_LIMIT, () =>
      server.get('/docs', { token: battle.created.spectatorToken }),
    );
    expect(tally(replies)['429 rate-limited']).toBeGreaterThan(RATE_LIMIT);
  });

  it('may have only four seconds of its limit waiting', async () => {
    const battle = await Battle.create(server, watchedBattle());
    const token = battle.created.seats.red;
    const ask = (i: number) =>
      server.post(
        '/v1/odds',
        { ruleset: 'watched', battleId: battle.id, command: { type: 'count', teamId: 'blue', times: i } },
        { token },
      );

    const { asked } = await watch.during('hold-odds', async () => {
      const asked = [];
      let refusal: string;
      while (!refusal) {
        asked.push(
          ask(asked.length).then(({ body }) => /waiting/.test(body.detail) && (refusal = body.detail)),
        );
        await sleep(1100 / RATE_LIMIT);
      }
      expect(refusal).toBe('this token has 40 reads waiting, which is its limit');
      return { asked };
    });

    await Promise.all(asked);
  });
});

describe('a reader', () => {
  let battle: Battle;
  let long: Battle;
  beforeAll(async () => {
    // The state of one and the log of the other are far more than Linux buffers between server and reader.
    battle = await Battle.create(server, watchedBattle({ ballast: 16_000_000 }));
    long = await Battle.create(server, watchedBattle());
    for (let i = 0; i < 8; i++) await ok(long.send({ type: 'count', times: 2500 }));
  });

  /** Whether it gets the end of its reply. */
  async function getsAll(path: string, ending: string, pause: (bytes: number) => number) {
    const socket = begin(`GET ${path}`, API_KEY).setEncoding('latin1');
    let last = '';
    await sleep(pause(0));
    try {
      for await (const piece of socket) {
        last = (last + piece).slice(-ending.length);
        if (last === ending) return true;
        await sleep(pause(piece.length));
      }
    } catch {
      // It was reset.
    }
    return false;
  }

  it('that is catching up is sent nothing from after its token was revoked', async () => {
    const stream = await server.follow(`${long.path}/stream`, { token: long.created.spectatorToken });
    await eventually(() => expect(stream.events.length).toBeGreaterThan(0));
    stream.response.pause();

    await ok(server.post(`${long.path}/tokens`, {}));
    const { version } = await ok(long.send({ type: 'count' }));
    stream.response.resume();
    await stream.ended;

    expect(stream.events.at(-1)!.id).toBeLessThan(version - 1);
  });

  it('that takes nothing of any reply is cut off, and one that is only slow is not', async () => {
    const stalling = (bytes: number) => (bytes === 0 ? 8000 : 0);
    const slow = (bytes: number) => bytes / 4000;
    expect(
      await Promise.all([
        getsAll(`${long.path}/export`, '\r\n0\r\n\r\n', stalling),
        getsAll(battle.path, '}}', stalling),
        getsAll(battle.path, '}}', slow),
      ]),
    ).toEqual([false, false, true]);
  });

  it('that asks for more behind a stream, where it can never be sent, is cut off', async () => {
    const socket = begin(`GET ${long.path}/stream?after=20000`, API_KEY).resume();
    socket.write(
      `GET ${long.path}/log HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer ${API_KEY}\r\n\r\n`.repeat(
        4,
      ),
    );
    await closed(socket);
    expect((await long.get('/log?after=20000')).status).toBe(200);
  });

  it('is not cut off while the server itself is silent', async () => {
    const { pending } = await watch.during('hold-actions', async () => {
      const started = { pending: battle.get('/actions') };
      await sleep(4500);
      return started;
    });
    expect(outcomeOf(await pending)).toBe('200');
  });
});
