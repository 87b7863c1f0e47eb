import { join } from 'node:path';
import { SkaldClient } from '@skald/client';
import { describeEachStore, eventually } from '@skald/event-store/testing';
import { attack, Battle, easyPrey, endTurn, sparring, tacticsBattle } from './support/battles';
import { API_KEY, newCharacter, outcomeOf, settingsFor } from './support/cluster';
import { GOLDEN } from './support/golden-battles';
import { figuresOf, recountBalance, recountDice } from './support/recount';
import { ok, Server } from './support/server';
import type { Reply } from './support/server';
import { CARD_DUEL, cleanUp, skald } from './support/skald';
import { withStoreFile } from './support/store-file';
import { withStorage } from './support/stored';

jest.setTimeout(180_000);
afterAll(cleanUp);

describeEachStore('the reports', (createStore) => {
  let [server, other]: Server[] = [];
  let client: SkaldClient;
  let [characterId, patchHash] = ['', ''];
  const battles = {} as Record<
    'raid' | 'patched' | 'quest' | 'running' | 'aborted' | 'practice' | 'fork' | 'imported',
    Battle
  >;
  const logsOf = (...names: (keyof typeof battles)[]) =>
    Promise.all(names.map((name) => battles[name].events()));

  const whole = <Report extends { complete: boolean }>(ask: () => Promise<Report>) =>
    eventually(async () => {
      const report = await ask();
      expect(report.complete).toBe(true);
      return report;
    });
  const dice = (filter: object = {}) => whole(() => client.diceReport(filter));
  const balance = (filter: object = {}) => whole(() => client.balanceReport(filter));

  async function expectRecounted(filter: object, logs: Reply['body'][], options = {}) {
    expect(await dice(filter)).toMatchObject(recountDice(logs, options));
    expect((await balance(filter)).groups.map(figuresOf)).toEqual([recountBalance(logs)]);
  }

  beforeAll(async () => {
    const settings = settingsFor(await createStore());
    [server, other] = [await Server.hosted(settings), await Server.hosted(settings)];
    client = new SkaldClient({ url: server.url, token: API_KEY });
    characterId = await newCharacter(server);
    const goblin = await client.content('tactics').get('monsters', 'goblin');
    const upload = await client
      .content('tactics')
      .upload({ 'monsters.json': { monsters: [{ ...goblin, baseHealth: 3 }] } });
    patchHash = upload.contentHash;

    const bodies = {
      raid: { scenario: 'crypt-ambush', metadata: { league: 'gold' } },
      patched: { scenario: 'goblin-raid', contentHash: patchHash },
      quest: easyPrey({ characterId }),
      practice: { scenario: 'crypt-ambush', seed: 'practice' },
    };
    for (const [name, body] of Object.entries(bodies)) {
      await (battles[name] = await Battle.create(other, body)).playToClose();
    }
    for (const name of ['running', 'aborted']) {
      await (battles[name] = await Battle.create(server, sparring())).playTurns(6);
    }
    await ok(battles.aborted.send({ type: 'abort' }));
    await (battles.fork = await battles.raid.fork({ version: 40 })).playToEnd();
    const imported = await skald(
      ['import', join(GOLDEN, 'tactics-1-warlords-hall.json'), '--json'],
      server.env,
    );
    battles.imported = new Battle(server, JSON.parse(imported.stdout));
  });
  afterAll(() => Promise.all([server.stop(), other.stop()]));

  const REAL = ['raid', 'patched', 'quest', 'running', 'aborted'] as const;

  it('equal a recount of the real battles, as one goes on, and after a rebuild', async () => {
    await expectRecounted({}, await logsOf(...REAL));
    await battles.running.playTurns(4);
    await expectRecounted({}, await logsOf(...REAL));
    const before = [await dice(), await balance()];
    expect(before[1]).toMatchObject({ battles: 3, groups: [{ aborted: 1 }] });

    expect((await skald(['projections', 'rebuild'], server.env)).code).toBe(0);
    expect([await dice(), await balance()]).toEqual(before);
    expect(await whole(() => ok(other.get('/v1/reports/balance')))).toEqual(before[1]);
  });

  it('count each ended battle without being asked', () =>
    eventually(() =>
      withStorage(server, async ({ readModels }) => {
        const left = await readModels.selectFrom('uncounted').select('battle_id').execute();
        expect(left).toEqual([{ battle_id: battles.running.id }]);
      }),
    ));

  it("take the list's filters, and are the same from the totals as battle by battle", async () => {
    await expectRecounted({ metadata: { league: 'gold' } }, await logsOf('raid'));
    await expectRecounted({ contentHash: patchHash }, await logsOf('patched'));
    await expectRecounted(
      { status: 'ended', ruleset: 'tactics' },
      await logsOf('raid', 'patched', 'quest', 'aborted'),
    );
    await expectRecounted({ characterId }, await logsOf('quest'), { characterId });
    for (const filter of [
      {},
      { practice: true },
      { practice: true, inherited: true },
      { status: 'active' },
    ]) {
      expect(await dice({ ...filter, from: '2000-01-01' })).toEqual(await dice(filter));
      const sideBySide = { ...filter, by: 'contentHash' };
      expect(await balance({ ...sideBySide, from: '2000-01-01' })).toEqual(await balance(sideBySide));
    }
    expect(await dice({ ruleset: 'wargame' })).toMatchObject({ battles: 0, dice: [], verdict: null });
    expect((await server.get('/v1/reports/dice?charcterId=x')).body.detail).toContain(
      'did you mean "characterId"',
    );
    expect(outcomeOf(await server.get('/v1/reports/balance?ruleset=chess'))).toBe('400 invalid-request');
  });

  it('count practice, and what is inherited, only when asked', async () => {
    await expectRecounted({ origin: 'forked' }, await logsOf('fork'));
    expect(await dice({ origin: 'forked', inherited: true })).toMatchObject(
      recountDice(await logsOf('fork'), { inherited: true }),
    );
    await expectRecounted({ practice: true }, await logsOf('practice', 'fork'));
    const { practice } = await battles.imported.read();
    await expectRecounted({ origin: 'imported', practice }, await logsOf('imported'));
    expect((await dice({ origin: 'imported', practice, inherited: false })).battles).toBe(0);
  });

  it('set patches side by side', async () => {
    const { groups } = await balance({ by: 'contentHash' });
    expect(groups.map(({ contentHash }) => contentHash)).toEqual([
      (await battles.raid.read()).contentHash,
      patchHash,
    ]);
    expect(groups.map(figuresOf)).toEqual([
      recountBalance(await logsOf('raid', 'quest')),
      recountBalance(await logsOf('patched')),
    ]);
  });

  it('are printed by the command', async () => {
    const run = async (...args: string[]) => (await skald(['report', ...args], server.env)).stdout;
    expect(JSON.parse(await run('dice', '--json', '--character', characterId))).toEqual(
      await dice({ characterId }),
    );
    expect(JSON.parse(await run('balance', '--json', '--metadata', 'league=gold'))).toEqual(
      await balance({ metadata: { league: 'gold' } }),
    );
    expect(await run('balance', '--csv')).toBe((await server.get('/v1/reports/balance?format=csv')).text);
    expect(await run('balance', '--by', 'contentHash')).toMatch(
      new RegExp(`monster goblin +${patchHash.slice(0, 8)} +1 `),
    );
    expect(await run('dice', '--game', 'wargame')).toContain('No battle passes');
  });

  it('lose an erased battle', async () => {
    await client.battle(battles.patched.id).erase();
    await expectRecounted({}, await logsOf('raid', 'quest', 'running', 'aborted'));
    expect((await balance({ by: 'contentHash' })).groups).toHaveLength(1);
  });
});

it("flags the character whose d20 was loaded in the log, and not its opponent's", async () => {
  let server = await Server.hosted();
  const [cheat, honest] = [await newCharacter(server), await newCharacter(server)];
  const hero = (id: string, characterId: string, x: number) => ({
    id,
    characterId,
    position: { x, y: 1 },
    overrides: { maxHealth: 100_000, initiative: 200 - 100 * x },
  });
  const teams = [{ members: [hero('ayla', cheat, 1)] }, { members: [hero('borin', honest, 2)] }];
  const battle = await Battle.create(server, { ...tacticsBattle(teams), seed: 'fair' });
  const round = [attack('ayla', 'borin'), endTurn('ayla'), attack('borin', 'ayla'), endTurn('borin')];
  for (let step = 0; step < 4 * 110; step++) await ok(battle.send(round[step % 4]));
  await server.stop();
  withStoreFile(server, (db) =>
    db.exec(`update events set data = json_set(data, '$.data.roll', 20)
      where type = 'AttackRolled' and data ->> '$.data.actorId' = 'ayla' and data ->> '$.data.roll' < 6`),
  );
  server = await server.reopen();

  const judged = (id: string) => ok(server.get(`/v1/reports/dice?practice=true&characterId=${id}`));
  expect(await judged(cheat)).toMatchObject({
    verdict: 'suspicious',
    summary: expect.stringContaining('Hard to put down to luck'),
  });
  expect(await judged(honest)).toMatchObject({ verdict: 'ordinary', battles: 1 });
});

it('keeps a name that starts like a formula as text in CSV, and a negative number as a number', async () => {
  const server = await Server.hosted();
  const names = ['=1+1', '@SUM(A1)', '-2+3', 'a;=1', 'Zoë, "the"'];
  const army = {
    units: names.map((name) => ({
      name,
      size: 1,
      quality: 4,
      defense: 4,
      weapons: [{ name: '+cmd', range: 48, attacks: 5 }],
    })),
  };
  const battle = await Battle.create(server, {
    ruleset: 'wargame',
    seed: 'csv-a',
    setup: { teams: ['red', 'blue'].map((id) => ({ id, army })) },
  });
  await battle.playToEnd();

  const { headers, text } = await server.get('/v1/reports/balance?format=csv&practice=true');
  expect(headers).toMatchObject({
    'content-type': 'text/csv; charset=utf-8',
    'content-disposition': 'attachment; filename="balance.csv"',
  });
  expect(text).toMatch(/^\ufeffruleset,contentHash,section,kind,id,battles,/);
  for (const cell of ["'=1+1", "'@SUM(A1)", "'-2+3", '"a;=1"', '"Zoë, ""the"""']) {
    expect(text).toContain(`,unit,${cell},1,`);
  }
  expect(text).toContain(",weapon,'+cmd,");

  const { dice } = await ok(server.get('/v1/reports/dice?practice=true'));
  const [, row] = (await server.get('/v1/reports/dice?format=csv&practice=true')).text.split('\n');
  expect(row.split(',').slice(0, 5)).toEqual([6, dice[0].count, dice[0].mean, 3.5, dice[0].z].map(String));
  expect(dice[0].z).toBeLessThan(0);
});

it("counts a game of one's own, and says so when a battle of it cannot be counted", async () => {
  const server = await Server.hosted({ SKALD_RULESETS: CARD_DUEL });
  await (await Battle.create(server, { scenario: 'card-duel' })).playToEnd();
  const { battles, dice } = await ok(server.get('/v1/reports/dice?ruleset=card-duel'));
  expect([battles, dice.length > 1]).toEqual([1, true]);
  await server.stop();

  const without = { SKALD_DATA: server.env.SKALD_DATA };
  await skald(['projections', 'rebuild'], without);
  const { stdout, stderr } = await skald(['report', 'balance', '--json'], without);
  expect(JSON.parse(stdout)).toMatchObject({ battles: 0, uncounted: 1, complete: false });
  expect(stderr).toContain('needs --ruleset');
  expect(JSON.parse((await skald(['report', 'balance', '--json'], server.env)).stdout)).toMatchObject({
    battles: 1,
    complete: true,
  });
});

it('is refused by the command for a character that does not exist', async () => {
  const { env } = await Server.hosted();
  for (const id of ['Ayla', crypto.randomUUID()]) {
    expect(await skald(['report', 'dice', '--character', id], env)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('no character'),
    });
  }
});
