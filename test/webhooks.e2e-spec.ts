import { setTimeout as sleep } from 'node:timers/promises';
import {
  describeEachStore,
  describeOwnPostgres,
  eventually,
  queryPostgres,
} from '@skald/event-store/testing';
import { Battle, sparring } from './support/battles';
import { metric, outcomeOf, SECRET, settingsFor, times } from './support/cluster';
import { Receiver } from './support/receiver';
import { ok, Server } from './support/server';
import { cleanUp, skald } from './support/skald';
import { everythingStored } from './support/stored';

jest.setTimeout(180_000);
const receivers: Receiver[] = [];
afterAll(async () => {
  await cleanUp();
  for (const receiver of receivers) receiver.close();
});

const QUICK = { SKALD_WEBHOOK_TIMEOUT_SECONDS: '1' };

async function subscribe(server: Server, filter: object = { types: ['BattleEnded'] }) {
  const receiver = await Receiver.start();
  receivers.push(receiver);
  const { webhookId, secret } = await ok(server.post('/v1/webhooks', { url: receiver.url, ...filter }));
  const path = `/v1/webhooks/${webhookId}`;
  const endings = () => receiver.delivered.map(({ event }) => event.battleId);
  const has = (battleIds: string[]) => eventually(() => expect(endings()).toEqual(battleIds), 60_000);
  return { receiver, webhookId, secret, path, has };
}

async function fight(server: Server, more: object = {}): Promise<string> {
  const battle = await Battle.create(server, { ...sparring(), ...more });
  await ok(battle.send({ type: 'concede', teamId: 'blue' }));
  return battle.id;
}

describeEachStore('a webhook', (createStore) => {
  let [one, other]: Server[] = [];
  beforeAll(async () => {
    const settings = settingsFor(await createStore(), QUICK);
    [one, other] = [await Server.hosted(settings), await Server.hosted(settings)];
  });
  afterAll(() => Promise.all([one.stop(), other.stop()]));

  it('gets each row of the feed from its creation on, signed, in order, and once from two servers', async () => {
    await fight(one);
    const { last } = await eventually(async () => {
      const page = await ok(one.get('/v1/events?type=BattleClosed'));
      expect(page.events).toHaveLength(1);
      return page;
    });
    const { receiver, secret, path } = await subscribe(one, {});
    await times(6, (i) => fight(i % 2 ? one : other, { metadata: { note: 'é🐉 "x"' } }));

    await eventually(async () => {
      const feed = await ok(one.get(`/v1/events?context=true&limit=1000&cursor=${last}`));
      expect(feed.events.filter(({ event }) => event.type === 'BattleClosed')).toHaveLength(6);
      expect(receiver.tries.map(({ body }) => body)).toEqual(feed.events);
      expect(await ok(other.get(path))).toMatchObject({
        position: feed.last,
        lag: 0,
        lagSeconds: 0,
        lastFailure: null,
      });
    });
    receiver.verify(secret);
    expect(() => receiver.verify(`whsec_${btoa('another secret')}`)).toThrow('No matching signature');
    await ok(one.send('DELETE', path, undefined));
  });

  it('is held up only by its own receiver, and says why, and keeps nothing of the reply', async () => {
    const [dead, sound] = [
      await subscribe(one),
      await subscribe(one, { types: ['BattleEnded'], practice: false }),
    ];
    dead.receiver.misbehave = (response) =>
      void response.writeHead(503, 'Private words').end('Private words');
    const ids = [await fight(one), await fight(other, { seed: 'practice' }), await fight(one)];

    await sound.has([ids[0], ids[2]]);
    const view = await eventually(async () => {
      const view = await ok(other.get(dead.path));
      expect(view).toMatchObject({
        lag: 3,
        failures: 3,
        lastFailure: { status: 503, reason: 'it answered 503' },
      });
      return view;
    });
    expect(Date.parse(view.retryAt) - Date.parse(view.lastFailure.at)).toBeGreaterThan(900);
    expect(new Set(dead.receiver.tries.map(({ id }) => id)).size).toBe(1);

    dead.receiver.misbehave = () => false;
    await dead.has(ids);
    const kept = (await everythingStored(one)) + one.log + other.log;
    for (const text of ['Private words', dead.secret.slice(6)]) expect(kept).not.toContain(text);
    expect(
      (await metric(one, 'skald_webhook_tries_total{outcome="failed"')) +
        (await metric(other, 'skald_webhook_tries_total{outcome="failed"')),
    ).toBeGreaterThanOrEqual(3);
  });

  it('keeps its place through a rebuild, and ends when it is told to', async () => {
    const [{ receiver, path, has, webhookId }, witness] = [await subscribe(one), await subscribe(one)];
    const ids = [await fight(one)];
    await has(ids);
    for (const { env } of [one, other]) expect((await skald(['projections', 'rebuild'], env)).code).toBe(0);
    ids.push(await fight(other));
    await has(ids);
    expect((await ok(other.get('/v1/webhooks'))).webhooks).toContainEqual(
      expect.objectContaining({ webhookId, url: receiver.url }),
    );

    const ends = [await other.send('DELETE', path, undefined), await one.send('DELETE', path, undefined)];
    await witness.has([...ids, await fight(one)]);
    await sleep(300);

    expect([...ends, await one.get(path)].map(outcomeOf)).toEqual(['200', '200', '404 webhook-not-found']);
    expect(receiver.tries).toHaveLength(2);
    expect(await everythingStored(one)).not.toContain(receiver.url);
  });
});

describe('a webhook', () => {
  let server: Server;
  beforeAll(async () => void (server = await Server.hosted({ SKALD_SECRET: SECRET })));

  it('is made once for a key, and warns of a type that nothing has', async () => {
    const { receiver } = await subscribe(server);
    const body = { url: receiver.url, types: ['BattleEnd'] };
    const [first, again] = await times(2, () => ok(server.post('/v1/webhooks', body, { key: 'hook' })));
    expect(again).toEqual(first);
    expect(first.warnings).toEqual([
      'no loaded ruleset has an event BattleEnd (did you mean "BattleEnded"?)',
    ]);
    expect(outcomeOf(await server.post('/v1/webhooks', { url: receiver.url }, { key: 'hook' }))).toBe(
      '422 idempotency-key-reused',
    );
    await ok(server.send('DELETE', `/v1/webhooks/${first.webhookId}`, undefined));
    expect(outcomeOf(await server.post('/v1/webhooks', body, { key: 'hook' }))).toBe('410 webhook-ended');
  });

  it('is refused, with the field at fault, unless it is well formed', async () => {
    const { url } = (await subscribe(server)).receiver;
    const faults = {
      url: [
        undefined,
        7,
        url.slice(7),
        url.replace('http', 'ftp'),
        url.replace('//', '//user:password@'),
        `${url} `,
      ],
      types: ['BattleEnded', [], ['battle-ended'], [7]],
      practice: ['false'],
      cursor: [5, 'now', '99999999'],
    };
    for (const [field, values] of Object.entries(faults)) {
      for (const value of values) {
        const { status, body } = await server.post('/v1/webhooks', { url, [field]: value });
        expect([value, status, body.errors?.[0].path]).toEqual([value, 400, field]);
      }
    }
  });

  it('keeps a bounded record of its progress', async () => {
    const { receiver, webhookId } = await subscribe(server, {});
    await (await Battle.create(server, sparring())).playTurns(70);
    await eventually(() => expect(receiver.tries.length).toBeGreaterThan(210));
    expect((await everythingStored(server)).split(`deliveries-${webhookId}`).length).toBeLessThan(110);
    await ok(server.send('DELETE', `/v1/webhooks/${webhookId}`, undefined));
  });

  it('goes on at once after a clean stop, and can be replaced without a gap when its secret is retired', async () => {
    const { path, has, receiver, secret } = await subscribe(server);
    const first = await fight(server);
    await has([first]);
    const NEW = 'the-secret-that-takes-the-place-of-the-first';
    server = await server.reopen({ SKALD_SECRET: `${NEW},${SECRET}` });
    const second = await fight(server);
    // Well within the 19 s of a lease that was not given up.
    await eventually(() => expect(receiver.delivered).toHaveLength(2), 10_000);
    receiver.verify(secret);

    await eventually(async () => expect((await ok(server.get(path))).lag).toBe(0));
    server = await server.reopen({ SKALD_SECRET: NEW });
    const third = await fight(server);
    const { position } = await eventually(async () => {
      const view = await ok(server.get(path));
      expect(view.lastFailure.reason).toContain('no longer in SKALD_SECRET');
      return view;
    });
    await (await subscribe(server, { types: ['BattleEnded'], cursor: position })).has([third]);
    await has([first, second]);
  });
});

it('is added, listed and ended by the command, and delivered by the server', async () => {
  const [server, receiver] = [await Server.hosted(), await Receiver.start()];
  receivers.push(receiver);
  const webhooks = (...args: string[]) => skald(['webhooks', ...args], server.env);
  const added = await webhooks(
    'add',
    receiver.url,
    '--type',
    'BattleEnded',
    '--type',
    'BatleClosed',
    '--practice',
    'false',
    '--json',
  );
  const { webhookId, secret } = JSON.parse(added.stdout);
  expect(added.stderr).toContain('"BattleClosed"');

  const battle = await Battle.create(server, sparring());
  await ok(battle.send({ type: 'abort' }));
  await eventually(() => expect(receiver.delivered).toMatchObject([{ event: { battleId: battle.id } }]));
  receiver.verify(secret);
  await eventually(async () =>
    expect((await webhooks('list')).stdout).toMatch(
      new RegExp(`^${webhookId} .*\\n.*not of practice; at \\d+, up to date`),
    ),
  );

  expect((await webhooks('end', webhookId)).code).toBe(0);
  expect((await webhooks('list')).stdout).toBe('There are no webhooks.\n');
});

describeOwnPostgres('two servers', (postgres) => {
  it("deliver every ending at least once and in order, through kills, a restart of the database and the receiver's faults", async () => {
    const store = await postgres().createStore();
    const servers = await times(2, () => Server.start(settingsFor(store, QUICK)));
    const { receiver, secret, path, has } = await subscribe(servers[0]);
    const elsewhere = await Receiver.start();
    receivers.push(elsewhere);
    const play = (count: number) => times(count, (i) => eventually(() => fight(servers[i % 2])));

    /** Runs `strike` while a try is in the receiver's hands, and answers only afterwards. */
    async function duringATry(strike: () => Promise<unknown>): Promise<void> {
      const held = new Promise<() => void>((resolve) => {
        receiver.misbehave = (response, attempt) => {
          receiver.misbehave = () => false;
          attempt.taken = true;
          resolve(() => response.end());
          return true;
        };
      });
      await play(4);
      const answer = await held;
      await strike();
      answer();
    }

    const faults = [
      (response) => void response.writeHead(500).end(),
      () => undefined,
      (response) => void response.writeHead(307, { location: elsewhere.url }).end(),
      (response) => void response.writeHead(302, { location: elsewhere.url }).end(),
      (response) => void response.destroy(),
    ];
    const reasons = new Set<string>();
    for (const fault of faults) {
      receiver.misbehave = (response) => ((receiver.misbehave = () => false), fault(response));
      await play(3);
      await eventually(async () => {
        const { lastFailure, lag } = await ok(servers[1].get(path));
        expect([lag, reasons.has(lastFailure.reason)]).toEqual([0, false]);
        reasons.add(lastFailure.reason);
      });
    }
    await duringATry(async () => {
      servers.splice(0, 2, ...(await Promise.all(servers.map((server) => server.restart()))));
    });
    await duringATry(async () => {
      await postgres().stop();
      await postgres().start();
    });
    await duringATry(async () => {
      const tries = await Promise.all(servers.map((server) => metric(server, 'skald_webhook_tries_total')));
      // The one that has been delivering, if either has, so that the other has to take over.
      await servers[Number(tries[1] > tries[0])].stop('SIGKILL');
    });

    const endings = await queryPostgres(
      store,
      "select stream from events where type = 'BattleEnded' order by position",
    );
    const ids = endings.map(({ stream }) => stream.slice('battle-'.length));
    await has(ids);
    const places = receiver.tries.map(({ body }) => ids.indexOf(body.event.battleId));
    expect(places).toEqual(places.toSorted((a, b) => a - b));
    expect(new Set(receiver.tries.map(({ id }) => id)).size).toBe(ids.length);
    expect(receiver.tries.length).toBeGreaterThan(ids.length + faults.length);
    expect([...reasons]).toEqual([
      'it answered 500',
      'it did not answer within 1 s',
      'it answered 307, and redirects are not followed',
      'it answered 302, and redirects are not followed',
      expect.stringContaining('it could not be reached'),
    ]);
    expect(elsewhere.tries).toEqual([]);
    receiver.verify(secret);
  });
});
