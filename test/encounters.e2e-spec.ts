import { SkaldClient } from '@skald/client';
import { describeEachStore, eventually } from '@skald/event-store/testing';
import { Battle, endTurn } from './support/battles';
import { API_KEY, newCharacter, outcomeOf } from './support/cluster';
import { lastStand, member, twoAllies, uploadEncounterContent, use } from './support/encounters';
import { ok, Server } from './support/server';
import { cleanUp, skald, tempFolder } from './support/skald';

let server: Server;
let contentHash: string;

async function start(store?: string): Promise<void> {
  server = await Server.hosted({ SKALD_API_KEY: API_KEY, ...(store && { SKALD_STORE: store }) });
  contentHash = await uploadEncounterContent(server);
}
afterAll(cleanUp);

const fileOf = (json: object) => `${tempFolder({ 'file.json': json })}/file.json`;
const listed = async (on: Server, { id }: Battle) =>
  (await ok(on.get('/v1/battles'))).battles.find(({ battleId }) => battleId === id);

async function win(battle: Battle): Promise<void> {
  const { north, south } = battle.created.seats;
  await ok(battle.send(use('ayla', 'slay', 'miser-1'), { token: north }));
  await ok(battle.send(endTurn('ayla'), { token: north }));
  await ok(battle.send(use('borin', 'slay', 'miser-2'), { token: south }));
}

describeEachStore('allies', (createStore) => {
  beforeAll(async () => start(await createStore()));

  it('have a seat each, which commands its own team only', async () => {
    const battle = await Battle.create(server, twoAllies(contentHash));
    const { seats } = battle.created;
    const asSouth = async (command: object) => outcomeOf(await battle.send(command, { token: seats.south }));

    expect(Object.keys(seats)).toEqual(['north', 'south']);
    expect(await asSouth(endTurn('ayla'))).toBe('403 forbidden');
    expect(await asSouth({ type: 'concede', teamId: 'north' })).toBe('403 forbidden');
    expect(await asSouth({ type: 'auto' })).toBe('422 not-your-turn');
    await win(battle);
    expect(await asSouth({ type: 'collect-loot', actorId: 'ayla' })).toBe('403 forbidden');
  });

  it('win together, and each character gets its own loot and experience', async () => {
    const ids = [await newCharacter(server), await newCharacter(server)];
    const [ayla, borin] = ids.map((characterId) => ({ characterId }));
    const battle = await Battle.create(server, twoAllies(contentHash, ayla, borin));
    const { north, south } = battle.created.seats;
    const outcome = { winner: 'north', winners: ['north', 'south'] };

    await win(battle);
    await ok(battle.send({ type: 'collect-loot', actorId: 'ayla' }, { token: north }));
    await ok(battle.send({ type: 'collect-loot', actorId: 'borin' }, { token: south }));

    expect(await battle.events('type=BattleEnded')).toMatchObject([{ data: outcome }]);
    expect((await battle.read()).state).toMatchObject({ ...outcome, closed: true });
    expect(await battle.read('/verification')).toMatchObject({ ok: true });
    await eventually(async () => {
      expect(await listed(server, battle)).toMatchObject(outcome);
      for (const id of ids) {
        expect(await ok(server.get(`/v1/characters/${id}`))).toMatchObject({
          experience: 10,
          currency: { gold: 7 },
        });
      }
    });
  });

  it('reserve a stored character who is to arrive later, and reward it', async () => {
    const characterId = await newCharacter(server);
    const request = twoAllies(contentHash, undefined, { characterId, arrivesInRound: 2 });
    request.setup.teams[2].controller = 'client';
    const battle = await Battle.create(server, request);

    expect(outcomeOf(await server.post('/v1/battles', request))).toBe('422 character-in-battle');
    for (const command of [
      use('ayla', 'slay', 'miser-1'),
      endTurn('ayla'),
      endTurn('miser-2'),
      endTurn('ayla'),
    ]) {
      await ok(battle.send(command));
    }
    await ok(battle.send(use('borin', 'slay', 'miser-2')));
    await battle.playToClose();

    await eventually(async () =>
      expect(await ok(server.get(`/v1/characters/${characterId}`))).toMatchObject({
        experience: 10,
        currency: { gold: 7 },
      }),
    );
  });

  it('release a stored character who never arrived', async () => {
    const characterId = await newCharacter(server);
    const request = twoAllies(contentHash, undefined, { characterId, arrivesInRound: 9 });
    await ok((await Battle.create(server, request)).send({ type: 'end', winner: 'north' }));

    await eventually(() => ok(server.post('/v1/battles', request)));

    expect(await ok(server.get(`/v1/characters/${characterId}`))).toMatchObject({ experience: 0 });
  });
});

describe('an encounter', () => {
  beforeAll(() => start());

  it('that an objective ends in its opening is served as any ended battle is', async () => {
    const characterId = await newCharacter(server);
    const request = twoAllies(contentHash, { characterId });
    const objectives = [{ type: 'reach', teamId: 'south', cells: [{ x: 1, y: 2 }] }];
    const body = { ...request, setup: { ...request.setup, objectives }, turnTimeoutSeconds: 60 };
    const battle = await Battle.create(server, body);

    expect(battle.created).toMatchObject({
      botsPending: false,
      state: { closed: true, winners: ['north', 'south'] },
    });
    expect(await battle.read()).toMatchObject({ turnDeadline: null, lootDeadline: null });
    expect((await battle.read('/actions')).actions).toEqual([]);
    expect((await battle.get('/log')).text).toContain('a win for north and south (objective)');
    expect((await battle.read('/stats')).combatants).toHaveLength(4);
    expect((await battle.send({ type: 'auto' })).body.code).toBe('battle-ended');
    expect(await battle.read('/verification')).toMatchObject({ ok: true });
    const stream = await server.follow(`${battle.path}/stream`);
    await stream.ended;
    expect(stream.events.at(-1)?.data.type).toBe('BattleClosed');
    await eventually(async () =>
      expect(await listed(server, battle)).toMatchObject({ status: 'ended', winner: 'north' }),
    );
    await eventually(() => ok(server.post('/v1/battles', request)));
  });

  it("is played out by two clients, each of which collects only its own team's loot", async () => {
    const battle = await Battle.create(server, twoAllies(contentHash));
    await win(battle);

    await Promise.all(
      Object.values<string>(battle.created.seats).map((token) =>
        new SkaldClient({ url: server.url, token }).battle(battle.id).playOut(),
      ),
    );

    const collected = await battle.events('type=LootCollected');
    expect(collected.map(({ command, data }) => [command.teamId, data.fromTeamId]).sort()).toEqual([
      ['north', 'north'],
      ['south', 'south'],
    ]);
  });

  it('is simulated with the win counted for each ally', async () => {
    const request = twoAllies(contentHash, { classId: 'warrior' });
    const objectives = [{ type: 'survive', teamId: 'south', rounds: 1 }];
    const { simulationId } = await ok(
      server.post('/v1/simulations', { ...request, setup: { ...request.setup, objectives }, runs: 5 }),
    );

    await eventually(async () =>
      expect((await ok(server.get(`/v1/simulations/${simulationId}`))).report).toMatchObject({
        teams: [{ wins: 5 }, { wins: 5 }, { wins: 0 }],
        draws: 0,
        examples: { typical: { winner: 'north', winners: ['north', 'south'] } },
      }),
    );
  });

  it('is reported by `skald simulate` as won by both', async () => {
    const teams = ['north', 'south', 'west'].map((id, y) => ({
      id,
      ...(id !== 'west' && { side: 'heroes' }),
      members: [member(id, { classId: 'warrior' }, [1, y], 0)],
    }));
    const objectives = [{ type: 'survive', teamId: 'south', rounds: 1 }];

    const { stdout } = await skald([
      'simulate',
      fileOf({ ruleset: 'tactics', setup: { teams, objectives } }),
      '--runs=3',
    ]);

    expect(stdout).toMatch(/north wins +100.*\n +south wins +100/);
    expect(stdout).toContain('Allies win together');
    expect(stdout).toMatch(/a typical run .* north and south/);
  });

  it('names its zones, hazards among them, and says what each tick did', async () => {
    const battle = await Battle.create(server, lastStand(contentHash));

    expect((await battle.read('/zones?x=1&y=6')).zones).toMatchObject([
      { zoneId: 'coals', name: 'Hot Coals', casterId: '', remainingDuration: 0 },
    ]);
    expect(await battle.events('type=ZoneTicked')).toMatchObject([{ data: { targetId: 'page', damage: 5 } }]);
  });

  it("adds an override of initiative to a save against a zone, and not to a status's", async () => {
    const position = { x: 1, y: 1 };
    const caught = {
      id: 'ayla',
      classId: 'warrior',
      position,
      statuses: ['grappled'],
      overrides: { initiative: 100 },
    };
    const teams = [{ members: [caught] }, { members: [{ classId: 'mage', position: { x: 9, y: 9 } }] }];
    const setup = { teams, zones: [{ zoneId: 'web', position }] };
    const battle = await Battle.create(server, { ruleset: 'tactics', setup });

    await ok(battle.send(endTurn('ayla')));

    const { might } = await ok(server.get('/v1/content/tactics/classes/warrior'));
    expect(await battle.events('type=SaveRolled,SavingThrowRolled')).toMatchObject([
      { type: 'SaveRolled', data: { bonus: 100, saved: true } },
      { type: 'SavingThrowRolled', data: { bonus: might } },
    ]);
  });

  describe.each([
    { rulesVersion: 1, abandoned: [] },
    { rulesVersion: 2, abandoned: ['north', 'south'] },
  ])('in rules version $rulesVersion', ({ rulesVersion, abandoned }) => {
    it.each(['abort', 'the loot timeout'])(
      `keeps its winners, and has the loot of [${abandoned}] abandoned, by %s`,
      async (cause) => {
        const timeout = cause === 'abort' ? {} : { lootTimeoutSeconds: 1 };
        const battle = await Battle.create(server, { ...twoAllies(contentHash), rulesVersion, ...timeout });
        await win(battle);

        if (cause === 'abort') await ok(battle.send({ type: 'abort' }));
        await eventually(async () => expect((await battle.read()).state.closed).toBe(true));

        expect((await battle.events('type=LootAbandoned')).map(({ data }) => data.teamId)).toEqual(abandoned);
        expect((await battle.read()).state).toMatchObject({ winner: 'north', winners: ['north', 'south'] });
        expect(await battle.read('/verification')).toMatchObject({ ok: true });
      },
    );
  });

  describe('has odds', () => {
    async function oddsOf(abilityId: string) {
      const { id: battleId } = await Battle.create(server, lastStand(contentHash));
      const body = { ruleset: 'tactics', battleId, command: use('marshal', abilityId, 'briar') };
      const { stdout } = await skald(['odds', fileOf(body)], server.env);
      return { odds: await ok(server.post('/v1/odds', body)), printed: stdout };
    }

    it('that count what thorns do in return', async () => {
      const { odds, printed } = await oddsOf('jab');

      expect(odds).toMatchObject({
        exact: true,
        targets: [{ targetId: 'briar' }, { targetId: 'marshal', indirect: true, expectedDamage: 3 }],
      });
      expect(printed).toMatch(/^briar: 100.0% to hit, 0.0% to defeat, 12.24 damage/);
      expect(printed).toContain('marshal, who is not aimed at: 0.0% to defeat, 3.00 damage on average');
    });

    it('that say when they are sampled, with intervals', async () => {
      const { odds, printed } = await oddsOf('squall');
      const { low, high } = odds.targets[0].intervals.expectedDamage;

      expect(odds.exact).toBe(false);
      // The mean of 10d20 is 105.
      expect(Math.abs((low + high) / 2 - 105)).toBeLessThan(2 * (high - low));
      expect(printed).toMatch(/^Estimated from [\d,]+ samples, with 95% intervals/);
      expect(printed).toMatch(/[\d.]+ \([\d.]+ to [\d.]+\) damage on average/);
    });
  });
});
