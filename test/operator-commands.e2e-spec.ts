import { setTimeout as sleep } from 'node:timers/promises';
import { SkaldClient } from '@skald/client';
import { eventually } from '@skald/event-store/testing';
import { Battle, longBotFight, sparring } from './support/battles';
import { API_KEY, outcomeOf } from './support/cluster';
import { twoAllies, uploadEncounterContent } from './support/encounters';
import { ok, Server } from './support/server';
import type { Reply } from './support/server';
import { cleanUp, runModule, skald, tempFolder } from './support/skald';

const SPAWN = { type: 'spawn', teamId: 'blue', member: { id: 'cora', classId: 'warrior' } } as const;
const END = { type: 'end', winner: 'blue', reason: 'time-is-up' } as const;

let server: Server;
beforeAll(async () => {
  server = await Server.hosted({ SKALD_API_KEY: API_KEY });
});
afterAll(cleanUp);

const fileOf = (json: object) => `${tempFolder({ 'file.json': json })}/file.json`;

describe.each([
  { command: SPAWN, type: 'CombatantSpawned' },
  { command: END, type: 'BattleEnded' },
])('$command.type', ({ command, type }) => {
  function expectRecorded({ events }: Reply['body']): void {
    expect(events[0].command).toMatchObject({ sender: 'operator', body: command });
    expect(events).toContainEqual(expect.objectContaining({ type }));
  }

  it('is refused to the seat whose turn it is, to the one it favours, and to spectators', async () => {
    const battle = await Battle.create(server, sparring());
    const { seats, spectatorToken, version } = battle.created;

    for (const token of [seats.red, seats.blue, spectatorToken]) {
      expect(outcomeOf(await battle.send(command, { token }))).toBe('403 forbidden');
    }
    expect((await battle.read()).version).toBe(version);
  });

  it('takes effect once for a key', async () => {
    const battle = await Battle.create(server, sparring());

    const first = await battle.send(command, { key: 'once' });

    expectRecorded(first.body);
    expect((await battle.send(command, { key: 'once' })).text).toBe(first.text);
    expect((await battle.read()).version).toBe(first.body.version);
  });

  it("is taken during the bots' turns", async () => {
    const battle = await Battle.create(server, longBotFight());
    expect(battle.created.botsPending).toBe(true);

    expectRecorded(await ok(battle.send(command)));

    await battle.send({ type: 'abort' });
    expect(await battle.read('/verification')).toMatchObject({ ok: true });
  });

  it('is taken during a turn that is overdue', async () => {
    // It races the timer, and is tried again in a new battle when the timer has played first.
    const reply = await eventually(async () => {
      const battle = await Battle.create(server, { ...sparring(), turnTimeoutSeconds: 0.1 });
      const { version } = battle.created;
      const { turnDeadline } = await battle.read(`?version=${version}`);
      await sleep(Math.max(0, Date.parse(turnDeadline) + 2 - Date.now()));
      const sent = await battle.send({ ...command, expectedVersion: version });
      await battle.send({ type: 'abort' });
      expect(outcomeOf(sent)).not.toBe('409 version-conflict');
      return sent;
    });

    expectRecorded(await ok(reply));
  });
});

describe('a battle with a spawn and an end', () => {
  it('is played by the client, and verifies, replays and imports with its winners', async () => {
    const created = await ok(server.post('/v1/battles', twoAllies(await uploadEncounterContent(server))));
    const battle = new SkaldClient({ url: server.url, token: API_KEY }).battle<'tactics'>(created.battleId);
    await battle.send({ type: 'spawn', teamId: 'misers', member: { random: {} } });
    await battle.send({ type: 'end', winner: 'south' });
    const { state } = await battle.get();
    const file = fileOf(await battle.export());
    const env = { SKALD_DATA: tempFolder() };

    expect(state.combatants).toHaveLength(5);
    expect(state).toMatchObject({ winners: ['north', 'south'], closed: true });
    expect((await skald(['verify', file])).stdout).toContain('Verified.');
    expect((await skald(['replay', file])).stdout).toMatch(
      /north and south against misers.*a win for north and south \(ended by operator\)/s,
    );
    expect(await skald(['import', file], env)).toMatchObject({ code: 0 });
    const other = new SkaldClient({ url: (await Server.hosted(env)).url });
    expect((await other.battle(battle.id).get()).state).toEqual(state);
    await eventually(async () =>
      expect(await other.battles().all()).toMatchObject([{ winners: state.winners }]),
    );
  });

  it('is played with no server', async () => {
    const { state, file } = await runModule(`import { startBattle } from 'skald/engine';
      import { tactics } from 'skald/tactics';
      const battle = startBattle(tactics, { setup: ${JSON.stringify(sparring().setup)} });
      for (const command of ${JSON.stringify([SPAWN, END])}) battle.send(command);
      console.log(JSON.stringify({ state: battle.state, file: battle.export() }));`);

    expect(state).toMatchObject({
      winner: 'blue',
      combatants: [{ id: 'ayla' }, { id: 'borin' }, { id: 'cora' }],
    });
    expect((await skald(['verify', fileOf(file)])).stdout).toContain('Verified.');
  });
});
