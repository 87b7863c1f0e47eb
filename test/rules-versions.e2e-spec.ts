import { join } from 'node:path';
import { verifyExport } from '@skald/engine';
import { eventually } from '@skald/event-store/testing';
import { SHIPPED } from './support/shipped';
import { attack, Battle, easyPrey, endTurn, PLAIN_TROLL, siege, sparring } from './support/battles';
import { describeInBrowser, openPage } from './support/browser';
import { showing } from './support/browser-battle';
import { newCharacter } from './support/cluster';
import { ok, Server } from './support/server';
import { cleanUp, preloading, skald, tempFolder } from './support/skald';
import { withReadModels } from './support/store-file';

// These tests play by version 1 and by a made-up second one, in which heroes have 10 more finesse, monsters give twice
// the experience, and AP does nothing.
const SECOND = 9;
const VERSIONS = [1, SECOND];
const BOTH = preloading('second-rules.cjs');

const RIFLES = 'Rifles [10] Q4+ D4+ | 100pts\n10x Rifle (48", A1, AP(2))';
const FIRING_LINE = {
  ruleset: 'wargame',
  setup: { table: { width: 30, height: 30 }, teams: ['red', 'blue'].map((id) => ({ id, army: RIFLES })) },
};

afterAll(cleanUp);

describe.each([
  { order: [1, SECOND], settings: BOTH },
  { order: [SECOND, 1], settings: { ...BOTH, SKALD_TEST_NEWEST_FIRST: '1' } },
])('two versions of the rules, loaded in the order $order', ({ order, settings }) => {
  let server: Server;
  beforeAll(async () => {
    server = await Server.hosted(settings);
  });
  afterAll(() => server.stop());

  /** Does the same under each version, and gives the results of the first and the second. */
  async function underEach<Result>(work: (rulesVersion: number) => Promise<Result>): Promise<Result[]> {
    const results: Result[] = [];
    for (const rulesVersion of order) results[VERSIONS.indexOf(rulesVersion)] = await work(rulesVersion);
    return results;
  }
  const createEach = (body: object) =>
    underEach((rulesVersion) => Battle.create(server, { ...body, rulesVersion }));

  it('play the same seed and content hash to different outcomes, and the newest is the default', async () => {
    const files = { 'monsters.json': { monsters: [PLAIN_TROLL] } };
    for (const { contentHash } of [{}, await ok(server.post('/v1/content/tactics', { files }))]) {
      const battles = await createEach({ ...sparring(), seed: 'same', contentHash });
      const [first, second] = await underEach(async (rulesVersion) => {
        const battle = battles[VERSIONS.indexOf(rulesVersion)];
        const { events } = await ok(battle.send(attack('ayla', 'borin')));
        return { ...(await battle.read()), attack: events[0].data };
      });
      expect([first.rulesVersion, second.rulesVersion]).toEqual(VERSIONS);
      expect(second.contentHash).toBe(contentHash ?? first.contentHash);
      expect(second.attack).toMatchObject({ roll: first.attack.roll, bonus: first.attack.bonus + 10 });
    }
    expect((await (await Battle.create(server, { scenario: 'ford-patrol' })).read()).rulesVersion).toBe(
      SECOND,
    );
  });

  it('each give their own odds', async () => {
    const meanWounds = async (battle: Battle) => {
      for (;;) {
        const { actions } = await battle.read('/actions');
        const command = actions.find(({ type }) => type === 'shoot');
        const question = { ruleset: 'wargame', battleId: battle.id, command };
        if (command) return (await ok(server.post('/v1/odds', question))).wounds.mean;
        await ok(battle.send(actions[0]));
      }
    };
    const means = await Promise.all((await createEach(FIRING_LINE)).map(meanWounds));
    expect(means).toEqual([expect.closeTo((10 / 2) * (5 / 6)), expect.closeTo(10 / 2 / 2)]);

    const [first, second] = await Promise.all(
      (await createEach(sparring())).map(async ({ id: battleId }) => {
        const question = { ruleset: 'tactics', battleId, command: attack('ayla', 'borin') };
        return (await ok(server.post('/v1/odds', question))).targets[0].expectedDamage;
      }),
    );
    expect(second).toBeGreaterThan(first);
  });

  it('each pay their own rewards', async () => {
    const [first, second] = await underEach(async (rulesVersion) => {
      const characterId = await newCharacter(server);
      await (await Battle.create(server, { ...easyPrey({ characterId }), rulesVersion })).playToEnd();
      return eventually(async () => {
        const { battleId, experience } = await ok(server.get(`/v1/characters/${characterId}`));
        expect(battleId).toBeNull();
        return experience;
      });
    });
    expect(first).toBeGreaterThan(0);
    expect(second).toBe(2 * first);
  });

  it('each simulate, over HTTP and on the command line alike', async () => {
    const reports = await underEach(async (rulesVersion) => {
      const body = { scenario: 'goblin-raid', runs: 4, seed: 'both', rulesVersion };
      const { simulationId } = await ok(server.post('/v1/simulations', body));
      const file = join(tempFolder({ 'request.json': body }), 'request.json');
      const given =
        order[0] === 1
          ? [file]
          : ['goblin-raid', '--runs=4', '--seed=both', `--rules-version=${rulesVersion}`];
      const report = JSON.parse(
        (await skald(['simulate', ...given, '--workers=1', '--json'], settings)).stdout,
      );
      await eventually(async () =>
        expect((await ok(server.get(`/v1/simulations/${simulationId}`))).report).toEqual(report),
      );
      return report;
    });
    expect(reports).toMatchObject(
      VERSIONS.map((rulesVersion) => ({ rulesVersion, contentHash: reports[0].contentHash })),
    );
    expect(reports[1].combatants).not.toEqual(reports[0].combatants);
  });

  it('snapshot, come back after a restart, fork, play on and verify', async () => {
    const [duels, sieges] = [await createEach(sparring()), await createEach(siege())];
    const battles = [...duels, ...sieges];
    for (const battle of battles) while ((await battle.read()).version < 520) await battle.playTurns(1);
    const before = await Promise.all(battles.map((battle) => battle.read()));
    const snapshots = () =>
      withReadModels(server, (db) => db.prepare('select * from battle_snapshots order by battle_id').all());
    expect(snapshots()).toMatchObject(
      battles
        .map(({ id }) => id)
        .sort()
        .map((id) => ({ battle_id: id })),
    );

    server = await server.reopen();
    for (const index of order[0] === 1 ? [1, 0, 3, 2] : [0, 1, 2, 3]) {
      const battle = battles[index].on(server);
      const { rulesVersion, version } = before[index];
      expect(await battle.read()).toEqual(before[index]);
      const fork = await battle.fork({ version: version - 1, rulesVersion });
      for (const played of [battle, fork]) {
        await played.playTurns(1);
        await ok(played.send({ type: 'abort' }));
        expect(await played.read()).toMatchObject({ rulesVersion });
        expect(await played.read('/verification')).toMatchObject({ ok: true });
        // An installation without the second version agrees, or says what it lacks.
        expect(verifyExport(SHIPPED, await played.read('/export')).verification).toMatchObject(
          rulesVersion === 1
            ? { ok: true }
            : { reason: expect.stringContaining(`does not have rules version ${SECOND}`) },
        );
      }
    }
    const file = join(tempFolder({ 'fight.json': await duels[1].on(server).read('/export') }), 'fight.json');
    expect((await skald(['verify', file], settings)).stdout).toMatch(/^Verified\./m);
  });
});

describe('a server with two versions of the rules', () => {
  let server: Server;
  let old: Battle;
  beforeAll(async () => {
    server = await Server.hosted(BOTH);
    old = await Battle.create(server, { ...sparring(), rulesVersion: 1 });
  });

  it('refuses a version that it lacks, and another than that of the battle to go on from', async () => {
    const refusals = [
      await server.post('/v1/battles', { scenario: 'goblin-raid', rulesVersion: 8 }),
      await server.post('/v1/simulations', { ...FIRING_LINE, runs: 1, rulesVersion: 2 }),
      await server.post('/v1/simulations', { battleId: old.id, runs: 1, rulesVersion: 2 }),
      await server.post(`${old.path}/forks`, { version: 1, rulesVersion: 2 }),
    ];
    expect(refusals.map(({ status, body }) => `${status} ${body.detail}`)).toEqual([
      '400 rulesVersion must be 1 or 2 or 9 for tactics, not 8',
      '400 rulesVersion must be 1 or 9 for wargame, not 2',
      ...Array(2).fill('400 rulesVersion must be 1 for this battle, or be left out'),
    ]);
    for (const command of ['simulate', 'demo']) {
      expect(await skald([command, 'goblin-raid', '--rules-version', '8'])).toMatchObject({
        code: 1,
        stderr: expect.stringContaining('must be 1 or 2 for tactics, not 8'),
      });
    }
  });

  describeInBrowser('its viewer', () => {
    it('replays the version that it has, and shows another plainly rather than guess at it', async () => {
      const { version } = await ok(old.send(endTurn('ayla')));
      const page = await openPage(`${server.url}/battles/${old.id}`);
      await showing(page, version);
      await page.goto(`${server.url}/battles/${(await Battle.create(server, sparring())).id}`);
      await page.getByRole('region', { name: 'State' }).getByText('edition').waitFor();
      expect(await page.getByRole('group', { name: 'Board' }).count()).toBe(0);
    });
  });
});
