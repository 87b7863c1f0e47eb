import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { SkaldClient } from '@skald/client';
import { Battle, PLAIN_TROLL, sparring, tacticsBattle } from './support/battles';
import { ok, Server } from './support/server';
import { cleanUp, ROOT, skald, tempFolder } from './support/skald';

afterAll(cleanUp);

const shipped = (file: string) => JSON.parse(readFileSync(join(ROOT, 'config/tactics', file), 'utf8'));

async function check(files: Record<string, unknown>) {
  const { code, stdout } = await skald(['content', 'check', tempFolder(files), '--strict', '--json']);
  return { code, ...JSON.parse(stdout) };
}

describe('replacing shipped entries', () => {
  let server: Server;
  beforeAll(async () => {
    server = await Server.hosted();
  });
  const warningsOf = async (files: object) =>
    (await ok(server.post('/v1/content/tactics', { files }))).warnings;

  it('is no problem when a shipped tag then matches nobody', async () => {
    const files = { 'monsters.json': { monsters: [{ ...PLAIN_TROLL, id: 'imp' }] } };
    expect(await check(files)).toMatchObject({ code: 0, warnings: [] });
    expect(await warningsOf(files)).toEqual([]);
  });

  it("is warned of in the user's file when a shipped ability loses its cost", async () => {
    const classes = shipped('classes.json').classes.map((one: object) => ({ ...one, resources: [] }));
    const files = { 'classes.json': { classes } };
    for (const warnings of [(await check(files)).warnings, await warningsOf(files)]) {
      expect(warnings).toContainEqual(
        expect.objectContaining({ message: expect.stringMatching(/"fireball".*the cost is left out/) }),
      );
      for (const { file } of warnings) expect(file).toMatch(/classes\.json$/);
    }
  });

  it('leaves out a shipped scenario that cannot be played, unless the user has one in its place', async () => {
    const monsters = shipped('monsters.json')
      .monsters.filter(({ tags = [] }) => (tags as string[]).includes('beast'))
      .map((beast: object) => ({ ...beast, tags: [] }));
    const files = { 'monsters.json': { monsters } };
    const warning = {
      file: expect.stringMatching(/monsters\.json$/),
      message: expect.stringContaining('"wandering-monsters" unplayable'),
    };
    const checked = await check(files);
    expect(checked).toMatchObject({ errors: [], warnings: [warning] });
    expect(checked.scenarios).not.toContain('wandering-monsters');
    expect(await warningsOf(files)).toMatchObject([warning]);

    const own = { id: 'wandering-monsters', name: 'Ours', ...sparring() };
    expect(await check({ ...files, 'scenarios/ours.json': own })).toMatchObject({ code: 0, warnings: [] });
  });
});

describe('content that stands alone', () => {
  const FIGHT = tacticsBattle([
    { members: [{ classId: 'knight' }] },
    { controller: 'bot', members: [{ monsterId: 'troll' }] },
  ]);
  const FILES = {
    'skald-content.json': { standalone: true },
    'classes.json': { classes: [{ id: 'knight', name: 'Knight', might: 3, finesse: 1, defense: 3 }] },
    'monsters.json': { monsters: [PLAIN_TROLL] },
    'tiers.json': { tiers: shipped('tiers.json').tiers.slice(0, 1) },
    'levels.json': { levels: shipped('levels.json').levels.slice(0, 1) },
    'damage-types.json': { damageTypes: ['physical', 'magic'].map((id) => ({ id, name: id })) },
  };
  const FOLDER = { ...FILES, 'scenarios/bridge.json': { id: 'bridge', name: 'The Bridge', ...FIGHT } };

  it('leaves out the shipped content and scenarios of the rulesets that it has files for', async () => {
    const { rulesets, ...rest } = await check(FOLDER);
    expect(rest).toMatchObject({ code: 0, scenarios: ['border-clash', 'ford-patrol', 'bridge'] });
    expect(rulesets[0].counts).toMatchObject({ monsters: 1, abilities: 0 });
    expect(rulesets[1].counts.rules).toBeGreaterThan(0);
  });

  it("goes by the manifest in a ruleset's subfolder first", async () => {
    const files = { ...FOLDER, 'rules.json': { rules: [] } };
    expect(await check(files)).toMatchObject({ code: 0, scenarios: ['bridge'] });
    expect(await check({ ...files, 'wargame/skald-content.json': { standalone: false } })).toMatchObject({
      code: 0,
      scenarios: ['border-clash', 'ford-patrol', 'bridge'],
    });
  });

  it('tells once of a bad manifest, and of one that serves nothing', async () => {
    const bad = await check({
      ...FILES,
      'rules.json': { rules: [] },
      'skald-content.json': { standalone: 1 },
    });
    expect(bad.errors).toMatchObject([{ path: 'standalone' }]);
    expect((await check({ 'skald-content.json': { standalone: true } })).warnings).toMatchObject([
      { message: expect.stringContaining('serves no ruleset') },
    ]);
  });

  it('is served, played and verified, also by a character', async () => {
    const server = await Server.hosted({ SKALD_CONTENT: tempFolder(FOLDER) });
    expect((await server.post('/v1/battles', { scenario: 'goblin-raid' })).status).toBe(404);
    const { characterId } = await ok(server.post('/v1/characters', { name: 'Sigrun', classId: 'knight' }));
    const withCharacter = tacticsBattle([{ members: [{ characterId }] }, FIGHT.setup.teams[1]]);
    for (const body of [{ scenario: 'bridge' }, withCharacter]) {
      const battle = await Battle.create(server, body);
      await battle.playToClose();
      expect(await new SkaldClient({ url: server.url }).battle(battle.created).verify()).toMatchObject({
        ok: true,
      });
    }
    expect((await ok(server.get(`/v1/characters/${characterId}`))).level).toBe(1);
  });

  it('leaves a character of a class that is gone readable', async () => {
    const earlier = await Server.hosted();
    const { characterId } = await ok(earlier.post('/v1/characters', { name: 'Sigrun', classId: 'mage' }));
    const path = `/v1/characters/${characterId}`;
    await ok(earlier.post(`${path}/commands`, { type: 'grant-experience', amount: 250 }));
    const server = await earlier.reopen({ SKALD_CONTENT: tempFolder(FILES) });
    expect((await ok(server.get(path))).classId).toBe('mage');
    await ok(server.post(`${path}/commands`, { type: 'grant-experience', amount: 1 }));
    const fight = tacticsBattle([{ members: [{ characterId }] }, FIGHT.setup.teams[1]]);
    expect((await server.post('/v1/battles', fight)).body.code).toBe('unknown-class');
  });

  it('is uploaded under the hash that its folder has', async () => {
    const server = await Server.hosted();
    const uploaded = await new SkaldClient({ url: server.url }).content('tactics').upload(FILES);
    expect(uploaded).toEqual({ contentHash: (await check(FILES)).rulesets[0].contentHash, warnings: [] });
    await Battle.create(server, { ...FIGHT, contentHash: uploaded.contentHash });
  });

  it('is shown by the demo, and simulated on either side of a comparison', async () => {
    const [folder, alone] = [tempFolder(FOLDER), tempFolder(FILES)];
    const patch = tempFolder({ 'monsters.json': { monsters: [{ ...PLAIN_TROLL, baseHealth: 1 }] } });
    expect(await skald(['demo', '--content', folder])).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('Troll'),
    });
    const checked = await skald(['content', 'check', patch, '--content', folder, '--json']);
    expect(JSON.parse(checked.stdout)).toMatchObject({
      ok: true,
      scenarios: expect.arrayContaining(['bridge']),
    });
    for (const other of [patch, alone]) {
      const flags = ['--content', folder, '--compare', other, '--runs=2', '--workers=1'];
      expect(await skald(['simulate', 'bridge', ...flags])).toMatchObject({
        code: 0,
        stdout: expect.stringMatching(/rounds .* 2 +2 +too few runs\n/),
      });
    }
  });
});
