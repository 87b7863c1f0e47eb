import { setTimeout as sleep } from 'node:timers/promises';
import { StoreUnavailable } from '..';
import { eventually } from '../testing';
import { KurrentDbTestProxy } from '../testing/kurrentdb-test-proxy';
import { KurrentDbTestServer } from '../testing/kurrentdb-test-server';
import { moves, perTest, readEverything } from '../testing/test-storage';

type Three<T> = [T, T, T];

describe('a KurrentDB cluster', () => {
  const { open, afterwards } = perTest();
  let servers: Three<KurrentDbTestServer>;
  let nodes: Three<KurrentDbTestProxy>;
  beforeEach(async () => {
    const first = await KurrentDbTestServer.start();
    servers = [first, await KurrentDbTestServer.start(first.log), await KurrentDbTestServer.start(first.log)];
    nodes = (await Promise.all(servers.map((server) => KurrentDbTestProxy.to(server)))) as typeof nodes;
    for (const server of servers) afterwards(() => server.dispose());
    for (const node of nodes) afterwards(() => node.close());
    elect(0);
  });

  const elect = (leader: number | undefined) => {
    for (const [index, server] of servers.entries()) {
      server.leader = leader === undefined ? undefined : index === leader ? server : nodes[leader];
    }
  };
  const urlOf = (...named: number[]) =>
    `kurrentdb://${named.map((index) => `127.0.0.1:${nodes[index]!.port}`).join(',')}?tls=false`;
  const expectSockets = (...counts: Three<number>) =>
    eventually(() => expect(nodes.map((node) => node.probeSockets())).toEqual(counts), 2000);

  it.each([
    ['only a follower', () => urlOf(1)],
    ['a follower to discover from', () => urlOf(1).replace('://', '+discover://')],
    ['nodePreference=follower', () => `${urlOf(0, 1, 2)}&nodePreference=follower`],
    ['maxDiscoverAttempts=1', () => `${urlOf(0)}&maxDiscoverAttempts=1`],
    ['discoveryInterval=3000', () => `${urlOf(0)}&discoveryInterval=3000`],
    ['other options', () => `${urlOf(0)}&gossipTimeout=1&keepAliveInterval=-1&connectionName=a%20b`],
  ])('is reached at its leader by a URL with %s', async (_, url) => {
    const { events } = await open(url());
    await events.append('a', 0, moves(2));

    expect(await readEverything(events)).toMatchObject(moves(2));
    await expectSockets(1, 0, 0);
  });

  it('is not held up by a silent node, and leaves no socket open to it', async () => {
    nodes[2].frozen = true;

    const storage = await open(urlOf(2, 1));
    await storage.events.append('a', 0, moves(1));

    await expectSockets(1, 0, 0);
    nodes[0].frozen = true;
    await storage.close();
    await expectSockets(0, 0, 0);
  });

  it('fails no call when the leader hands over, and subscribes to the new one', async () => {
    const { events } = await open(urlOf(0));
    events.watch(() => undefined);
    await eventually(() => expect(servers[0].reads.subscriptions.size).toBe(1));

    elect(2);
    await Promise.all([events.head(), ...moves(50).map((move, i) => events.append(`s${i}`, 0, [move]))]);

    expect(await readEverything(events)).toHaveLength(50);
    await eventually(() => expect(servers.map(({ reads }) => reads.subscriptions.size)).toEqual([0, 0, 1]));
    await expectSockets(0, 0, 1);
  });

  it('lets a call under way finish on the old leader', async () => {
    const { events } = await open(urlOf(0));
    const { log, reads } = servers[0];
    log.plant('orders', 'Ordered', 500);
    await events.append('a', 0, moves(1));
    reads.msPerRecord = 1;
    const page = events.readAll(events.start, 10);
    await eventually(() => expect(reads.scanned).toBeGreaterThan(20));

    elect(1);
    await events.head();

    expect((await page).events).toMatchObject(moves(1));
    await expectSockets(0, 1, 0);
  });

  it('is unavailable during an election, and is found again without the node in the URL', async () => {
    const { events } = await open(urlOf(1));
    await servers[1].dispose();

    elect(undefined);
    await expect(events.head()).rejects.toThrow(StoreUnavailable);
    await expect(events.head()).rejects.toThrow(/Server Is Not Ready/);

    elect(2);
    await events.append('a', 0, moves(1));
  });

  it('is unavailable while its nodes name each other as the leader', async () => {
    [servers[0].leader, servers[1].leader] = [nodes[1], nodes[0]];

    await expect(open(urlOf(0))).rejects.toThrow(StoreUnavailable);
    await expectSockets(0, 0, 0);
  });

  it('fails only the calls sent to a leader that froze, and lets go of its sockets', async () => {
    const { events } = await open(urlOf(0, 1, 2));
    events.watch(() => undefined);

    nodes[0].frozen = true;
    elect(1);
    const outcomes: Promise<string>[] = [];
    const outcomeOf = (call: Promise<unknown>) => call.then(() => 'done').catch((error) => error.name);
    // Calls keep coming, so that some are waiting when the adapter gives up on the node.
    let gaveUp = false;
    while (!gaveUp) {
      const append = outcomeOf(events.append(`s${outcomes.length}`, 0, moves(20)));
      outcomes.push(append, outcomeOf(events.head()));
      void append.then(() => (gaveUp = true));
      await sleep(100);
    }

    await Promise.all(moves(20).map((move, i) => events.append(`later${i}`, 0, [move])));
    expect(new Set(await Promise.all(outcomes))).toEqual(new Set(['StoreUnavailable']));
    await expectSockets(0, 1, 0);
  });

  it('closes while it is looking for the leader', async () => {
    const storage = await open(urlOf(0, 1));
    nodes[1].frozen = true;
    elect(1);
    const read = expect(storage.events.head()).rejects.toThrow(StoreUnavailable);
    await eventually(() => expect(nodes[1].probeSockets()).toBe(1));

    await storage.close();

    await read;
    await expectSockets(0, 0, 0);
  });
});
