import { setTimeout as sleep } from 'node:timers/promises';
import { describePostgres, eventually } from '@skald/event-store/testing';
import { Battle, endTurn, sparring } from './support/battles';
import { outcomeOf, startServers, times } from './support/cluster';
import { ok } from './support/server';
import type { Reply, Server } from './support/server';
import { cleanUp } from './support/skald';

const timed = (turnTimeoutSeconds: number) => ({ ...sparring(), turnTimeoutSeconds });
const isTimeout = ({ command }: Reply['body']) =>
  command?.sender === 'timer' && command.body.type === 'end-turn';
const abort = (battle: Battle) => ok(battle.send({ type: 'abort' }));

/** When the timer ended each turn, and how long after the turn began. */
async function timeoutsIn(battle: Battle) {
  let began = 0;
  const timeouts = [];
  for (const event of await battle.events()) {
    const { type, at } = event;
    if (isTimeout(event)) timeouts.push({ at: Date.parse(at), after: Date.parse(at) - began });
    if (type === 'TurnStarted') began = Date.parse(at);
  }
  return timeouts;
}

describePostgres('turn timers across two servers', (createStore) => {
  let store: string;
  let servers: Server[];
  beforeAll(async () => {
    store = await createStore();
    servers = await startServers(store, store);
  });
  afterAll(cleanUp);

  it("keep a new battle's deadline through its first command", async () => {
    const battle = await Battle.create(servers[0], timed(600));
    await sleep(5);
    await ok(battle.send({ type: 'defend', actorId: 'ayla' }));

    const [opening] = await battle.events();
    const deadline = new Date(Date.parse(opening.at) + 600_000).toISOString();
    for (const server of servers) expect((await battle.on(server).read()).turnDeadline).toBe(deadline);
    await abort(battle);
  });

  it('store either a command that races its deadline or the timeout, never both', async () => {
    await times(30, async (i) => {
      const battle = await Battle.create(servers[i % 2], timed(1 + i / 30));
      const { version } = battle.created;
      const { turnDeadline } = await battle.read(`?version=${version}`);
      await sleep(Math.max(0, Date.parse(turnDeadline) - Date.now() + (i - 20) * 2));

      const command = { ...endTurn('ayla'), expectedVersion: version };
      const reply = await battle.on(servers[(i >> 1) % 2]).send(command, { token: battle.created.seats.red });
      await eventually(async () => expect((await battle.read()).version).toBeGreaterThan(version));
      await abort(battle);

      const commands = (await battle.events()).flatMap(({ command }) => command ?? []);
      const endings = commands.filter(({ body }) => body.type === 'end-turn').map(({ sender }) => sender);
      expect(['200', '409 version-conflict', '422 turn-expired']).toContain(outcomeOf(reply));
      expect(endings[0]).toBe(reply.status === 200 ? 'team' : 'timer');
      expect(endings.slice(1)).not.toContain('team');
      for (const { after } of await timeoutsIn(battle)) expect(after).toBeGreaterThanOrEqual(1000);
    });
  });

  it('play each overdue turn once, and none early', async () => {
    await times(20, async (i) => {
      const battle = await Battle.create(servers[i % 2], timed(0.2));
      const stream = await servers[0].follow(`${battle.path}/stream`);
      await eventually(() => expect(stream.events.filter(({ data }) => isTimeout(data))[5]).toBeDefined());
      await abort(battle);

      const timeouts = await timeoutsIn(battle);
      expect(timeouts.length).toBeGreaterThanOrEqual(6);
      for (const { after } of timeouts) expect(after).toBeGreaterThanOrEqual(200);
    });
    expect(servers[0].log + servers[1].log).not.toContain('"level":"error"');
  });

  it('fire once for a deadline that passed while no server ran, and give the next turn its full time', async () => {
    const created = await Battle.create(servers[0], timed(2));
    const { turnDeadline } = await created.read();
    await times(2, (i) => servers[i].stop('SIGKILL'));
    await sleep(Math.max(0, Date.parse(turnDeadline) - Date.now()));
    const restartedAt = Date.now();

    servers = await startServers(store, store);

    const battle = created.on(servers[1]);
    await eventually(async () => expect((await timeoutsIn(battle)).length).toBeGreaterThanOrEqual(2));
    const [missed, next] = await timeoutsIn(battle);
    expect(missed.at).toBeGreaterThan(restartedAt);
    expect(next.at - missed.at).toBeGreaterThanOrEqual(2000);
    expect(await battle.read('/verification')).toMatchObject({ ok: true });
  });
});
