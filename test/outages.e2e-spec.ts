import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  canMount,
  describeKurrentDb,
  describeOwnPostgres,
  eventually,
  Link,
  mountSmallDisk,
} from '@skald/event-store/testing';
import { Battle, sparring } from './support/battles';
import { metric, outcomeOf, settingsFor, tally, times } from './support/cluster';
import { ok, Server } from './support/server';
import { cleanUp, tempFolder } from './support/skald';

afterAll(cleanUp);

/** A server that reaches its store through a link. */
function behindLink(createStore: () => Promise<string>) {
  const setup = {} as { server: Server; link: Link };
  beforeAll(async () => {
    setup.link = await Link.to(await createStore());
    setup.server = await Server.start(settingsFor(setup.link.url));
  });
  afterAll(() => setup.link.close());
  return setup;
}

async function expectToRideOut(server: Server, fail: () => unknown, mend: () => unknown) {
  const battle = await Battle.create(server, sparring());
  const stream = await server.follow(`${battle.path}/stream`);
  await eventually(() => expect(stream.events).toHaveLength(battle.created.version));

  await fail();
  // So many that they could not each wait out a timeout, one behind the other, in the time that a test has.
  const [ready, live, ...replies] = await Promise.all([
    server.get('/health/ready'),
    server.get('/health/live'),
    server.post('/v1/battles', sparring()),
    battle.get('', { token: battle.created.spectatorToken }),
    ...Array.from({ length: 40 }, () => battle.send({ type: 'auto' }, { key: 'turn' })),
  ]);
  expect(tally(replies)).toEqual({ '503 store-unavailable': 42 });
  expect(replies[0].headers['retry-after']).toBe('1');
  expect([ready.status, live.status]).toEqual([503, 200]);
  await eventually(async () =>
    expect(await metric(server, 'skald_projection_lag_seconds')).toBeGreaterThan(0),
  );

  await mend();
  await eventually(() => ok(server.get('/health/ready')));
  const { version, events } = await eventually(() => ok(battle.send({ type: 'auto' }, { key: 'turn' })));
  expect(events[0].version).toBe(battle.created.version + 1);
  await eventually(async () => {
    expect(stream.events).toHaveLength(version);
    const { battles } = await ok(server.get('/v1/battles'));
    expect(battles).toContainEqual(expect.objectContaining({ battleId: battle.id, version }));
    expect(await metric(server, 'skald_projection_lag_seconds')).toBe(0);
  });
  stream.close();
}

function itRidesOutASilentStore(setup: ReturnType<typeof behindLink>) {
  it('answers 503 while the store is silent, and recovers by itself', () =>
    expectToRideOut(
      setup.server,
      () => setup.link.silence(),
      () => setup.link.restore(),
    ));

  it('stops when it is told to, with the store silent and a stream open', async () => {
    const { server, link } = setup;
    const battle = await Battle.create(server, sparring());
    await server.follow(`${battle.path}/stream`);
    link.silence();
    expect(outcomeOf(await battle.get())).toBe('503 store-unavailable');

    expect(await server.stop()).toBe(0);
    expect(server.log).toContain('"msg":"Stopped"');
  });
}

describeOwnPostgres('a server', (postgres) => {
  const setup = behindLink(() => postgres().createStore());

  it('answers 503 while the store is down, and recovers by itself', () =>
    expectToRideOut(
      setup.server,
      () => postgres().stop(),
      () => postgres().start(),
    ));

  itRidesOutASilentStore(setup);
});

describeKurrentDb('a server', (createStore) => {
  const setup = behindLink(createStore);

  it('answers 503 while the store is down, and recovers by itself', () =>
    expectToRideOut(
      setup.server,
      () => setup.link.cut(),
      () => setup.link.restore(),
    ));

  itRidesOutASilentStore(setup);
});

(canMount() ? describe : describe.skip)('a server on SQLite whose disk fills', () => {
  let SKALD_DATA: string;
  let unmount: () => void;
  beforeAll(() => void (unmount = mountSmallDisk((SKALD_DATA = tempFolder()), 8)));
  afterAll(() => unmount());

  it('loses nothing that it acknowledged, through a kill too, and goes on once there is room', async () => {
    const ballast = join(SKALD_DATA, 'ballast');
    writeFileSync(ballast, Buffer.alloc(5 * 1024 * 1024));
    let server = await Server.start({ SKALD_DATA });
    const battles = await times(4, () => Battle.create(server, sparring()));
    const logs = await times(4, (i) => battles[i].events());
    const playUntilFull = () =>
      times(4, async (i) => {
        for (;;) {
          const reply = await battles[i].on(server).send({ type: 'auto' });
          if (reply.status !== 200) return reply;
          logs[i].push(...reply.body.events);
        }
      });
    const storedLogs = () => times(4, (i) => battles[i].on(server).events());

    expect(tally(await playUntilFull())).toEqual({ '503 store-unavailable': 4 });
    expect(await storedLogs()).toEqual(logs);
    await eventually(() => expect(server.log).toContain('SQLITE_FULL'));

    const acknowledged = logs.flat().length;
    writeFileSync(ballast, Buffer.alloc(4 * 1024 * 1024));
    await playUntilFull();
    expect(logs.flat().length).toBeGreaterThan(acknowledged);

    await server.stop('SIGKILL');
    rmSync(ballast);
    server = await Server.start({ SKALD_DATA });
    expect(await storedLogs()).toEqual(logs);
    for (const battle of battles) {
      expect(await battle.on(server).read('/verification')).toMatchObject({ ok: true });
    }
  });
});
