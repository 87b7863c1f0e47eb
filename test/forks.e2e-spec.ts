import { eventually } from '@skald/event-store/testing';
import { Battle, sparring } from './support/battles';
import { ok, Server } from './support/server';
import { cleanUp } from './support/skald';

let server: Server;
let parent: Battle;
let events: Awaited<ReturnType<Battle['events']>>;

beforeAll(async () => {
  server = await Server.hosted();
  parent = await Battle.create(server, {
    ...sparring({ blue: 'bot', health: 40 }),
    seed: 'parent',
    turnTimeoutSeconds: 600,
  });
  await parent.playToClose();
  events = await parent.events();
});
afterAll(cleanUp);

const facts = (log: typeof events) =>
  log.map(({ version, type, data, at, command }) => ({ version, type, data, at, command }));
const endOfCommand = (version: number) => events.slice(version).find(({ command }) => command)!.version - 1;

describe('a fork', () => {
  it("has its parent's metadata, and the list tells the two apart by origin", async () => {
    const match = await Battle.create(server, { ...sparring(), metadata: { match: '77' } });
    const fork = await match.fork({ version: 1 });
    const idsOf = async (filter: string) =>
      (await ok(server.get(`/v1/battles?metadata.match=77${filter}`))).battles.map(
        ({ battleId }) => battleId,
      );
    await eventually(async () => expect(await idsOf('')).toEqual([fork.id, match.id]));
    expect([await idsOf('&origin=created'), await idsOf('&origin=forked')]).toEqual([[match.id], [fork.id]]);
  });

  it('goes on from the end of the command at any version before the fight is over, and verifies', async () => {
    const ending = events.findLast(
      ({ command }, i) => command && events.slice(i).some(({ type }) => type === 'BattleEnded'),
    ).version;
    for (let version = 1; version < ending; version++) {
      const fork = await parent.fork({ version });
      const parentVersion = endOfCommand(version);
      const log = await fork.events();
      expect(facts(log.slice(0, parentVersion))).toEqual(facts(events.slice(0, parentVersion)));
      expect(log[parentVersion]).toMatchObject({
        type: 'BattleForked',
        data: { parentId: parent.id, parentVersion, parentHash: events[parentVersion - 1].hash },
      });
      expect((await fork.read('/verification')).ok).toBe(true);
    }
    expect((await server.post(`${parent.path}/forks`, { version: ending })).body).toMatchObject({
      status: 422,
      code: 'battle-ended',
    });
    expect((await server.post(`${parent.path}/forks`, { version: 9999 })).body).toMatchObject({
      status: 404,
      code: 'version-not-found',
    });
  });

  it('is a practice battle with its own tokens and no clock, and says that its inherited part was not re-executed', async () => {
    const fork = await parent.fork({ version: 1 });
    expect(await fork.read()).toMatchObject({
      practice: true,
      turnDeadline: null,
      fork: { parentId: parent.id },
    });
    expect((await fork.send({ type: 'auto' }, { token: parent.created.seats.red })).status).toBe(403);
    await ok(fork.send({ type: 'auto' }, { token: fork.created.seats.red }));
    const { checks } = await fork.read('/verification');
    expect(checks.find(({ name }) => name === 're-execution').detail).toContain(
      `inherited from ${parent.id} were folded, not re-executed`,
    );
    await eventually(async () =>
      expect((await ok(server.get('/v1/battles?limit=1'))).battles).toMatchObject([
        { battleId: fork.id, origin: 'forked' },
      ]),
    );
  });

  it("repeats for one seed, and never has its parent's even when the same is chosen", async () => {
    const play = async (seed: string) => {
      const fork = await parent.fork({ version: 1, seed });
      await fork.playToClose();
      return (await fork.events('type=DamageDealt,BattleEnded')).map(({ data }) => data);
    };
    const first = await play('parent');
    expect(await play('parent')).toEqual(first);
    expect(first.at(-1).seed).not.toBe(events.find(({ type }) => type === 'BattleEnded').data.seed);
  });

  it("can be forked in turn, and knows none of its parent's idempotency keys", async () => {
    const fork = await parent.fork({ version: 1 });
    const { version } = await ok(fork.send({ type: 'auto' }, { key: 'k' }));
    const [again, retried] = [
      await fork.fork({ version }, { key: 'f' }),
      await fork.fork({ version }, { key: 'f' }),
    ];
    expect(retried.created).toEqual(again.created);
    server = await server.reopen();
    parent = parent.on(server);
    const { events: played } = await ok(again.on(server).send({ type: 'auto' }, { key: 'k' }));
    expect(played[0].version).toBe(version + 2);
    await again.on(server).playToClose();
    expect(await again.on(server).read('/verification')).toMatchObject({ ok: true, signerChecked: true });
  });

  it('of a battle too long for one append is whole', async () => {
    const long = await Battle.create(server, sparring({ red: 'bot', blue: 'bot' }));
    await eventually(async () => expect((await long.read()).version).toBeGreaterThan(3000));
    const fork = await long.fork({ version: 3000 });
    for (const battle of [long, fork]) await battle.send({ type: 'abort' });
    expect((await fork.read('?version=2999')).state).toEqual((await long.read('?version=2999')).state);
    expect((await fork.read('/verification')).ok).toBe(true);
  });
});
