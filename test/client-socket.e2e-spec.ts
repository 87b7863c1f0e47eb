import { ConnectionError, SkaldClient } from '@skald/client';
import type { ClientOptions } from '@skald/client';
import { eventually } from '@skald/event-store/testing';
import { Battle, endTurn, sparring } from './support/battles';
import { describeInBrowser, openPage } from './support/browser';
import { API_KEY, metric, times } from './support/cluster';
import { FaultyLink } from './support/faulty-link';
import { ok, Server } from './support/server';
import { bundled, cleanUp, runModule } from './support/skald';
import { outcomeOfFrame, RawSocket } from './support/socket';
import { Watch, watchedBattle } from './support/watch';

const AUTO = { type: 'auto' } as const;

let server: Server;
let link: FaultyLink;
let battle: Battle;

beforeAll(async () => {
  server = await Server.hosted({ ...new Watch().env, SKALD_API_KEY: API_KEY });
});
beforeEach(async () => {
  link = await FaultyLink.to(server.url);
  battle = await Battle.create(server, sparring());
});
afterEach(() => link.close());
afterAll(cleanUp);

const client = (options: Partial<ClientOptions> = {}) =>
  new SkaldClient({
    url: link.url,
    token: API_KEY,
    socket: true,
    retry: { firstDelayMs: 1, maxDelayMs: 20 },
    ...options,
  });
const sent = (type: string) => link.frames.filter((frame) => frame.type === type);

describe('the client with a socket', () => {
  it('plays and follows several battles on one connection', async () => {
    const skald = client();
    const created = await times(3, (seed) =>
      skald.createBattle({ scenario: 'goblin-raid', seed: `${seed}` }),
    );

    await Promise.all(
      created.map(async (one) => {
        const [own, followed] = [skald.battle(one), [] as unknown[]];
        const playing = own.playOut();
        for await (const event of own.follow()) followed.push(event);
        await playing;
        expect(followed).toEqual((await own.export()).events);
        for await (const event of own.follow({ after: followed.length })) throw new Error(event.type);
      }),
    );

    expect(sent('authenticate')).toEqual([{ type: 'authenticate', token: API_KEY }]);
    expect(link.requests.filter(({ url }) => /commands|stream/.test(url))).toEqual([]);
  });

  it('plays a command once when its frame is dropped, and then its answer, and then none comes', async () => {
    const own = client({ timeoutMs: 1000 }).battle(battle.created);
    link.faults = ['drop-request', 'drop-reply', 'swallow-reply'];

    const { events } = await own.send(AUTO);

    expect((await battle.events()).slice(battle.created.version)).toEqual(events);
    const [first, ...retries] = sent('command');
    expect(first).toMatchObject({ epoch: 0, retry: false, command: { entropy: expect.any(String) } });
    expect(retries.length).toBeGreaterThanOrEqual(3);
    expect(retries).toEqual(retries.map(() => ({ ...first, retry: true })));
  });

  it('throws the same errors as over HTTP', async () => {
    const { seats, spectatorToken } = battle.created;
    await ok(server.post(`${battle.path}/tokens`, { teamId: 'blue' }));
    const tries = [
      [seats.red, { ...AUTO, expectedVersion: 1 }],
      [seats.red, { type: 'atack' }],
      [seats.red, { ...AUTO, x: '€'.repeat(20_000) }],
      [seats.blue, AUTO],
      [spectatorToken, { type: 'auto' }],
      ['guess', AUTO],
    ];

    for (const [token, command] of tries) {
      const [overHttp, overSocket] = await Promise.all(
        [false, true].map((socket) =>
          client({ url: server.url, token, socket })
            .battle(battle.created)
            .send(command)
            .catch((error) => error),
        ),
      );
      expect({ ...overSocket }).toEqual({ ...overHttp, name: 'SkaldError', mayHaveTakenEffect: false });
    }
  });

  it('reports a refusal that a lost try cannot overturn, and can use its key again', async () => {
    const own = client().battle(battle.created);
    const send = () => own.send(endTurn('borin'), { idempotencyKey: 'mine' });
    link.faults = ['drop-request'];

    await expect(send()).rejects.toMatchObject({ code: 'not-your-turn', mayHaveTakenEffect: false });
    await ok(battle.send(endTurn('ayla')));

    const late = await (await RawSocket.open(server)).request(sent('command')[0]);
    expect(outcomeOfFrame(late)).toBe('409 epoch-closed');
    expect((await send()).events[0].command?.body).toEqual(endTurn('borin'));
  });

  it('gives up after its attempts, and says why a handshake was refused', async () => {
    link.faults = Array(3).fill('drop-request');
    const send = (options: object) => client(options).battle(battle.created).send(AUTO);

    await expect(send({ retry: { attempts: 3, firstDelayMs: 1 } })).rejects.toThrow(ConnectionError);
    await expect(send({ url: `${server.url}/elsewhere` })).rejects.toMatchObject({ code: 'route-not-found' });
  });

  it('does not take a refused handshake for a verdict on a try that was lost', async () => {
    const options = { url: `${server.url}/elsewhere` };

    const retry = client(options).battle(battle.created).send(AUTO, { idempotencyKey: 'sent before' });

    await expect(retry).rejects.toMatchObject({ status: 404, mayHaveTakenEffect: true });
  });

  it('follows through cuts, silence and a restart, with each event once and in order', async () => {
    const [followed, connections] = [[] as unknown[], [] as boolean[]];
    const options = { silenceMs: 1500, onConnection: (is: boolean) => connections.push(is) };
    const following = (async () => {
      for await (const event of client().battle(battle.id).follow(options)) followed.push(event);
    })();
    const playOn = async () => {
      const { version } = await ok(battle.on(server).send(AUTO));
      await eventually(() => expect(followed).toHaveLength(version));
    };

    await playOn();
    link.faults = ['drop-request', 'drop-reply', 'swallow-reply'];
    link.cutSockets();
    await playOn();
    server = await server.reopen();
    link.target = server.url;
    await playOn();
    await ok(battle.on(server).send({ type: 'abort' }));
    await following;

    expect(followed).toEqual(await battle.on(server).events());
    expect([connections[0], connections[1], connections.at(-1)]).toEqual([true, false, true]);
  });

  it('stops following for a slow reader, and goes on when that has caught up', async () => {
    const long = await Battle.create(server, watchedBattle());
    for (let i = 0; i < 3; i++) await ok(long.send({ type: 'count', times: 2000 }));
    const { version } = await ok(long.send({ type: 'abort' }));
    const versions = [];

    for await (const event of client().battle(long.id).follow()) {
      if (event.version === 1) await eventually(() => expect(sent('unfollow')).toHaveLength(1));
      versions.push(event.version);
    }

    expect(versions).toEqual(Array.from({ length: version }, (_, i) => i + 1));
    expect(sent('follow')[1].after).toBeGreaterThan(2000);
  });

  it('lets go of a battle at a break or an abort, and stops when its token is revoked', async () => {
    const own = client({ token: battle.created.spectatorToken }).battle(battle.id);
    const start = { after: battle.created.version };
    const stop = new AbortController();
    for await (const event of own.follow()) if (event) break;
    const aborted = own.follow({ ...start, signal: stop.signal, onConnection: () => stop.abort('enough') });
    await expect(aborted.next()).rejects.toBe('enough');
    await eventually(() => expect(sent('unfollow')).toHaveLength(2));

    const revoke = () => void server.post(`${battle.path}/tokens`, {});
    const revoked = own.follow({ ...start, onConnection: revoke });

    await expect(revoked.next()).rejects.toMatchObject({ status: 401, code: 'token-revoked' });
  });

  it('lets a script end when it has nothing more to wait for', async () => {
    const played = await runModule(`import { SkaldClient } from 'skald/client';
      const battle = new SkaldClient({ url: '${server.url}', token: '${API_KEY}', socket: true }).battle('${battle.id}');
      await battle.send({ type: 'auto' });
      await new Promise((resolve) => setTimeout(resolve, 50));
      console.log(JSON.stringify(await battle.send({ type: 'abort' })))`);

    expect(played.events.at(-1).type).toBe('BattleClosed');
  }, 30_000);
});

describeInBrowser('the client with a socket, in a browser', () => {
  it("plays and follows with the page's own WebSocket", async () => {
    const script = await bundled(`import { SkaldClient } from 'skald/client';
      globalThis.play = async (token, battleId) => {
        const battle = new SkaldClient({ url: location.origin, token, socket: true }).battle(battleId);
        const answers = [await battle.send({ type: 'auto' }), await battle.send({ type: 'concede', teamId: 'red' })];
        const events = [];
        for await (const event of battle.follow()) events.push(event);
        return { events, versions: answers.map(({ version }) => version) };
      };`);
    const page = await openPage(`${server.url}/health/live`);
    await page.evaluate(script);
    const frames = 'skald_request_duration_seconds_count{method="FRAME",route="command"';
    const before = await metric(server, frames);

    const { events, versions } = await page.evaluate(
      ([token, id]) => globalThis.play(token, id),
      [battle.created.seats.red, battle.id],
    );

    expect(events).toEqual(await battle.events());
    expect(versions[1]).toBe(events.length);
    expect(await metric(server, frames)).toBe(before + 2);
  });
});
