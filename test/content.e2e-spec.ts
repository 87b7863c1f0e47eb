import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Battle, easyPrey, PLAIN_TROLL, tacticsBattle } from './support/battles';
import { ok, Server } from './support/server';
import { cleanUp, ROOT, skald, skaldProcess, tempFolder } from './support/skald';
import { countStored } from './support/store-file';

afterAll(cleanUp);

const TROLL = { ...PLAIN_TROLL, tags: ['giant'] };
const MONSTERS = { 'monsters.json': { monsters: [TROLL] } };
const TROLL_FIGHT = tacticsBattle([
  { members: [{ classId: 'warrior' }] },
  { controller: 'bot', members: [{ monsterId: 'troll' }] },
]);
const BROKEN = {
  'monsters.json':
    '{"monsters": [\n{"id": "imp", "name": "Imp", "baseHealth": -1, "baseAttack": 1, "baseDefense": 1, "experienceValue": 1}]}',
  'zones.json': '{"zones": [\n\n{"zoneId" "x"}]}',
};

describe('content over HTTP', () => {
  let server: Server;
  beforeAll(async () => {
    server = await Server.hosted();
  });
  const idsOf = async (kind: string, query: string, field = 'id') =>
    (await ok(server.get(`/v1/content/tactics/${kind}?${query}`)))[kind].map((entry) => entry[field]);

  it('is browsed by kind, id, tag and class', async () => {
    expect(await ok(server.get('/v1/content/tactics/monsters/Skeleton'))).toMatchObject({
      id: 'skeleton',
      baseHealth: 25,
      spawnWeight: 80,
    });
    expect((await ok(server.get('/v1/content/tactics/damage-types'))).damageTypes).toHaveLength(8);
    expect((await ok(server.get('/v1/content/tactics/damage-types/Cold'))).id).toBe('ice');
    expect((await ok(server.get('/v1/content/wargame/rules/Hit%20%26%20Run'))).name).toMatch(/^Hit.*Run$/);
    expect(await idsOf('monsters', 'tag=ooze')).toEqual(['slime']);
    expect(await idsOf('combos', 'classId=paladin', 'comboId')).toEqual([
      'divine-judgment',
      'warriors-onslaught',
    ]);
    expect(await idsOf('zones', 'classId=mage', 'zoneId')).toEqual(
      expect.arrayContaining(['slow-field', 'wall-of-fire', 'web']),
    );
    expect(await idsOf('zones', 'classId=mage', 'zoneId')).not.toContain('consecration');
    expect(await idsOf('abilities', 'classId=nobody')).toEqual([]);
  });

  it.each([
    ['/v1/content/chess/pieces', 404, 'no ruleset "chess"'],
    ['/v1/content/tactics/constructor', 404, 'which has abilities'],
    ['/v1/content/tactics/monsters/goblyn', 404, 'did you mean "goblin"'],
    ['/v1/content/tactics/monsters?classId=mage', 400, 'does not apply to monsters'],
  ])('refuses %s with the cause', async (path, status, cause) => {
    expect((await server.get(path)).body).toMatchObject({ status, detail: expect.stringContaining(cause) });
  });

  it('has scenarios that each start a battle', async () => {
    const { scenarios } = await ok(server.get('/v1/scenarios'));
    expect(scenarios).toHaveLength(readdirSync(join(ROOT, 'config/scenarios')).length);
    for (const { id, ruleset } of scenarios) {
      expect((await (await Battle.create(server, { scenario: id })).read()).ruleset).toBe(ruleset);
    }
  });

  it("takes an upload under the hash that a folder of it has, and leaves the server's own content alone", async () => {
    const { contentHash, warnings } = await ok(server.post('/v1/content/tactics', { files: MONSTERS }));
    const checked = JSON.parse((await skald(['content', 'check', tempFolder(MONSTERS), '--json'])).stdout);
    expect([contentHash, warnings]).toEqual([checked.rulesets[0].contentHash, []]);

    server = await server.reopen();
    expect([
      await idsOf('monsters', `tag=giant&contentHash=${contentHash}`),
      await idsOf('monsters', 'tag=giant'),
    ]).toEqual([['troll'], []]);
    expect((await server.post('/v1/battles', TROLL_FIGHT)).body.code).toBe('unknown-monster');
    const battle = await Battle.create(server, { ...TROLL_FIGHT, contentHash });
    expect(
      await ok(server.get('/v1/content/tactics/monsters/troll', { token: battle.created.spectatorToken })),
    ).toMatchObject(TROLL);
  });

  it('takes an upload that is larger than one append', async () => {
    const monsters = Array.from({ length: 3000 }, (_, i) => ({
      ...TROLL,
      id: `troll-${i}`,
      description: '🧌"'.repeat(60),
    }));
    const { contentHash } = await ok(
      server.post('/v1/content/tactics', { files: { 'monsters.json': { monsters } } }),
    );
    server = await server.reopen();
    expect(
      await ok(server.get(`/v1/content/tactics/monsters/troll-2999?contentHash=${contentHash}`)),
    ).toMatchObject(monsters[2999]);
  });

  it("reports an upload's warnings, and repeats its answer for a key", async () => {
    const files = { 'monsters.json': { monsters: [{ ...TROLL, possibleTraits: ['armoured'] }] } };
    const first = await server.post('/v1/content/tactics', { files }, { key: 'v2' });
    expect(first.body.warnings).toMatchObject([
      {
        file: 'monsters.json',
        path: 'monsters[0].possibleTraits[0]',
        message: expect.stringContaining('"armored"'),
      },
    ]);
    expect((await server.post('/v1/content/tactics', { files }, { key: 'v2' })).text).toBe(first.text);
    expect((await server.post('/v1/content/tactics', { files: MONSTERS }, { key: 'v2' })).body.code).toBe(
      'idempotency-key-reused',
    );
  });

  it('changes nothing for a bad upload, and lists every error', async () => {
    const stored = countStored(server);
    const errors = [
      { file: 'monsters.json', line: 2, path: 'monsters[0].baseHealth' },
      { file: 'zones.json', line: 3 },
    ];
    expect((await server.post('/v1/content/tactics', { files: BROKEN }, { key: 'bad' })).body).toMatchObject({
      status: 400,
      code: 'invalid-content',
      errors,
    });
    expect(countStored(server)).toBe(stored);
  });
});

describe('a content folder', () => {
  it('adds to the shipped content and scenarios, from itself or from subfolders', async () => {
    const scenario = { id: 'bridge', name: 'The Bridge', ...TROLL_FIGHT };
    const folder = tempFolder({
      'tactics/Monsters.JSON': MONSTERS['monsters.json'],
      'scenarios/bridge.json': scenario,
      'notes.txt': '',
    });
    const server = await Server.hosted({ SKALD_CONTENT: folder });
    expect((await Battle.create(server, { scenario: 'bridge' })).created.state.combatants[1]).toMatchObject({
      name: 'Troll',
      maxHealth: 80,
    });
    expect(server.log).toContain('notes.txt:1: warning: this is not a content file');
    expect([
      (await skald(['content', 'check', folder])).code,
      (await skald(['content', 'check', folder, '--strict'])).code,
    ]).toEqual([0, 1]);
  });

  it('has no problem of any kind as shipped', async () => {
    expect(await skald(['content', 'check', join(ROOT, 'config'), '--strict'])).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('0 errors, 0 warnings.'),
    });
  });

  it('stops the server from starting when it is bad, with every problem listed', async () => {
    const folder = tempFolder({
      ...BROKEN,
      'scenarios/a.json': { id: 'a', name: 'A', ruleset: 'tactics', setup: {} },
    });
    const { code, stderr } = await skaldProcess(['serve', '--port', '0', '--content', folder]);
    expect(code).toBe(1);
    expect(stderr.replaceAll(`${folder}/`, '').trimEnd().split('\n').slice(1)).toEqual([
      'monsters.json:2: error: monsters[0].baseHealth must be at least 1, not -1',
      'zones.json:3: error: expected a colon after the field name',
      'scenarios/a.json:5: error: setup.teams is required',
    ]);
  });

  it('is named when it is not there', async () => {
    expect(await skald(['content', 'check', 'nowhere'])).toMatchObject({
      code: 1,
      stderr: 'skald: Cannot read content from nowhere: it does not exist.\n',
    });
  });
});

describe('a balance change', () => {
  /** The shipped content with every number changed that is a matter of balance, those in dice too. */
  function rebalanced(): Record<string, string> {
    const change = (key: string, value: unknown) => {
      if (key === 'stepNumber' || key === 'level' || (key === 'experience' && value === 0)) return value;
      if (typeof value === 'number') {
        return /chance|drain/i.test(key) || value >= 100 ? Math.round(value * 500) / 1000 : value + 1;
      }
      return typeof value === 'string'
        ? value.replace(/^(\d+)d(\d+)/, (_, count, sides) => `${+count + 1}d${+sides + 2}`)
        : value;
    };
    const folder = join(ROOT, 'config/tactics');
    return Object.fromEntries(
      readdirSync(folder).map((file) => [
        file,
        JSON.stringify(JSON.parse(readFileSync(join(folder, file), 'utf8'), change)),
      ]),
    );
  }

  it('leaves old battles to replay, verify and play on as before', async () => {
    let server = await Server.hosted();
    const body = { scenario: 'crypt-ambush', seed: 'balance' };
    const [finished, running] = [await Battle.create(server, body), await Battle.create(server, body)];
    await finished.playToClose();
    await running.playTurns(3);
    const record = (battle: Battle) =>
      Promise.all(
        ['/log', '?version=60', '/stats', '/combatants/bones'].map(
          async (route) => (await battle.get(route)).text,
        ),
      );
    const before = await record(finished);

    server = await server.reopen({ SKALD_CONTENT: tempFolder(rebalanced()) });
    expect(await record(finished.on(server))).toEqual(before);
    await running.on(server).playToClose();
    expect((await running.on(server).get('/log')).text).toBe(before[0]);
    for (const battle of [finished, running]) {
      expect((await battle.on(server).read('/verification')).ok).toBe(true);
    }
    expect((await Battle.create(server, easyPrey())).created.state.combatants[1].maxHealth).not.toBe(50);
  });
});
