import { SigningKey } from '@skald/engine';
import { reseal } from '@skald/engine/testing';
import { eventually } from '@skald/event-store/testing';
import { Battle, easyPrey } from './support/battles';
import { outcomeOf } from './support/cluster';
import { ok, Server } from './support/server';
import { cleanUp, skald, tempFolder } from './support/skald';

let server: Server;
beforeAll(async () => {
  server = await Server.hosted();
});
afterAll(cleanUp);

async function won(more: object): Promise<Battle> {
  const battle = await Battle.create(server, { ...easyPrey(), ...more });
  expect((await battle.read()).lootDeadline).toBeNull();
  await battle.playToEnd();
  return battle;
}

const closing = (battle: Battle) =>
  eventually(async () => expect((await battle.on(server).read()).state.closed).toBe(true));
const run = (command: string, file: object) =>
  skald([command, `${tempFolder({ 'battle.json': file })}/battle.json`], { SKALD_DATA: tempFolder() });

describe('a battle with loot on the floor', () => {
  it('closes that long after its end, across a restart, and can then be imported; without a timeout it waits', async () => {
    const waiting = await won({});
    const battle = await won({ lootTimeoutSeconds: 1.5 });
    server = await server.reopen();

    await closing(battle);

    const { events } = await battle.on(server).read('/export');
    const ended = events.find(({ type }) => type === 'BattleEnded');
    expect(events.findLast(({ command }) => command).command).toEqual({
      sender: 'timer',
      body: { type: 'abort' },
    });
    expect(Date.parse(events.at(-1).at) - Date.parse(ended.at)).toBeGreaterThanOrEqual(1500);
    expect(await battle.on(server).read()).toMatchObject({ lootDeadline: null, state: { winner: 'heroes' } });
    expect(await run('import', await battle.on(server).read('/export'))).toMatchObject({ code: 0 });
    expect(await waiting.on(server).read()).toMatchObject({ lootDeadline: null, state: { closed: false } });
  });

  it('shows its deadline, and takes commands until then', async () => {
    const battle = await won({ lootTimeoutSeconds: 600 });
    const [ended] = await battle.events('type=BattleEnded');
    expect(Date.parse((await battle.read()).lootDeadline) - Date.parse(ended.at)).toBe(600_000);

    await ok(battle.send({ type: 'collect-loot', actorId: 'ayla' }));

    expect(await battle.read()).toMatchObject({ lootDeadline: null, state: { closed: true } });
  });

  it('has no deadline in a fork', async () => {
    const fork = await (await won({ lootTimeoutSeconds: 600 })).fork({ version: 1 });
    expect(await fork.playToEnd()).toMatchObject({ closed: false });
    expect((await fork.read()).lootDeadline).toBeNull();
  });

  it.each([
    ['before its deadline', 600, 'the loot could be collected until'],
    ['with no timeout', undefined, 'only the operator may abort'],
  ])('fails verification if the timer closed it %s', async (_, lootTimeoutSeconds, cause) => {
    const battle = await won({ lootTimeoutSeconds });
    await ok(battle.send({ type: 'abort' }));
    const file = await battle.read('/export');
    file.events.findLast(({ command }) => command).command.sender = 'timer';

    const { code, stdout } = await run('verify', {
      ...file,
      events: reseal(battle.id, file.events, new SigningKey(Buffer.alloc(32, 1))),
    });

    expect([code, stdout]).toEqual([1, expect.stringContaining(cause)]);
  });

  it('is refused a timeout out of range', async () => {
    const reply = await server.post('/v1/battles', { ...easyPrey(), lootTimeoutSeconds: 0 });
    expect([outcomeOf(reply), reply.body.detail]).toEqual([
      '400 invalid-request',
      'lootTimeoutSeconds must be a number from 0.1 to 2592000',
    ]);
  });
});
