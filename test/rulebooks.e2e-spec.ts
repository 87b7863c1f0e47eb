import { join } from 'node:path';
import { SkaldClient } from '@skald/client';
import { eventually } from '@skald/event-store/testing';
import fordPatrol from '../config/scenarios/ford-patrol.json';
import { API_KEY, outcomeOf } from './support/cluster';
import { ok, Server } from './support/server';
import { cleanUp, skald, skaldProcess, tempFolder } from './support/skald';

jest.setTimeout(120_000);
afterAll(cleanUp);

const OPR = { rulebook: 'opr-3.5' };
const PATROL = { scenario: 'ford-patrol' };
const RUNNERS = 'Runners [5] Q4+ D4+ | 100pts | Scurry\n5x Rifle (24", A1)';
const ARMY = `++ Patrol [GF 100pts] ++\n\n${RUNNERS}`;
const QUESTION = {
  attacker: RUNNERS,
  defender: RUNNERS,
  situation: { kind: 'shoot', distance: 12 },
} as const;
const rule = (id: string) => ({
  rules: [
    {
      id,
      name: id,
      description: 'Moves further.',
      phases: ['movement'],
      effects: [{ step: 'move', affects: 'self', kind: 'modifier', value: 1 }],
    },
  ],
});
const PATCH = { 'rules.json': rule('hasty') };

const content = tempFolder({
  'wargame/rulebooks/opr-3.6/skald-content.json': { over: 'opr-3.5', name: 'Version 3.6' },
  'wargame/rulebooks/opr-3.6/rules.json': rule('nimble'),
  'scenarios/late-patrol.json': { ...fordPatrol, id: 'late-patrol', rulebook: 'opr-3.6' },
});

let server: Server;
let client: SkaldClient;
let hashes: Record<string, string>;
beforeAll(async () => {
  server = await Server.start({ SKALD_CONTENT: content, SKALD_API_KEY: API_KEY });
  client = new SkaldClient({ url: server.url, token: API_KEY });
  const [, { rulebooks }] = await client.rulesets();
  hashes = Object.fromEntries(rulebooks.map(({ id, contentHash }) => [id, contentHash]));
  hashes.default = (await client.content('wargame').current()).contentHash;
});

const pinnedBy = async (request: Parameters<SkaldClient['createBattle']>[0]) =>
  (await client.battle(await client.createBattle(request)).get()).contentHash;

async function endedBattle(request: object) {
  const battle = client.battle(await client.createBattle({ ...PATROL, ...request }));
  await battle.send({ type: 'abort' });
  return battle;
}

const run = (...args: string[]) => skald(args, { SKALD_DATA: server.env.SKALD_DATA, SKALD_CONTENT: content });
async function json(...args: string[]) {
  const { code, stdout, stderr } = await run(...args, '--json');
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
  return JSON.parse(stdout);
}
const fileWith = (body: unknown) => join(tempFolder({ file: body }), 'file');

describe('a server', () => {
  it('lists its rulebooks', async () => {
    expect((await client.rulesets()).map(({ rulebooks }) => rulebooks)).toMatchObject([
      [],
      [
        { id: 'opr-3.5', name: 'One Page Rules 3.5 (unofficial)' },
        { id: 'opr-3.6', name: 'Version 3.6', description: '' },
      ],
    ]);
    expect(new Set(Object.values(hashes)).size).toBe(3);
  });

  it('makes a rulebook current by its name, or by a hash that no battle has stored', async () => {
    const wargame = client.content('wargame');
    await wargame.makeCurrent(hashes['opr-3.6']);
    expect(await pinnedBy(PATROL)).toBe(hashes['opr-3.6']);
    expect((await wargame.makeCurrent(OPR)).contentHash).toBe(hashes['opr-3.5']);
    await wargame.makeCurrent(hashes.default);
  });

  it('pins the rulebook of a request, or else of its scenario', async () => {
    expect([
      await pinnedBy(PATROL),
      await pinnedBy({ ...PATROL, rulebook: 'OPR-3.5' }),
      await pinnedBy({ scenario: 'late-patrol' }),
      await pinnedBy({ scenario: 'late-patrol', ...OPR }),
      await pinnedBy({ scenario: 'late-patrol', contentHash: hashes.default }),
    ]).toEqual(['default', 'opr-3.5', 'opr-3.6', 'opr-3.5', 'default'].map((id) => hashes[id]));
  });

  it('reads armies, computes odds and simulates by one', async () => {
    expect((await client.importArmy(ARMY)).unknownRules).toEqual(['Scurry']);
    expect((await client.importArmy(ARMY, OPR)).unknownRules).toEqual([]);
    expect((await client.odds(QUESTION)).unknownRules).toEqual(['Scurry']);
    expect((await client.odds({ ...QUESTION, ...OPR })).unknownRules).toEqual([]);
    const simulation = await client.simulate({ ...PATROL, ...OPR, runs: 1 });
    expect((await simulation.wait()).report).toMatchObject({ contentHash: hashes['opr-3.5'] });
  });

  it('lays an upload over one', async () => {
    const { contentHash } = await client.content('wargame', OPR).upload(PATCH);
    const ids = (await client.content('wargame', contentHash).list('rules')).map(({ id }) => id);
    expect(ids).toEqual(expect.arrayContaining(['hasty', 'scurry']));
  });

  it('filters the list and the reports by one, and reruns by one', async () => {
    const metadata = { test: 'filters' };
    const [plain, opr] = [await endedBattle({ metadata }), await endedBattle({ metadata, ...OPR })];
    await eventually(async () =>
      expect(await client.battles({ metadata, ...OPR }).all()).toMatchObject([{ battleId: opr.id }]),
    );
    const { groups } = await client.balanceReport({ ...OPR, by: 'contentHash' });
    expect(groups).toMatchObject([{ contentHash: hashes['opr-3.5'], aborted: 1 }]);
    expect(await opr.rerun(OPR)).toMatchObject({ differs: false });
    expect(await plain.rerun(OPR)).toMatchObject({ battleId: plain.id });
  });

  it("lets a seat read its own battle's rulebook, and no other", async () => {
    const { seats } = await client.createBattle({ ...PATROL, ...OPR });
    const seat = client.withToken(Object.values(seats)[0]);
    for (const own of [OPR, undefined]) {
      expect(await seat.content('wargame', own).get('rules', 'scurry')).toMatchObject({ name: 'Scurry' });
    }
    await expect(seat.content('wargame', { rulebook: 'opr-3.6' }).list('rules')).rejects.toMatchObject({
      code: 'forbidden',
    });
  });

  it('refuses a rulebook with a hash, and names the ones there are for an unknown one', async () => {
    const { id } = await endedBattle({});
    const repliesTo = (choice: Record<string, string>) => {
      const query = new URLSearchParams(choice);
      return Promise.all([
        server.post('/v1/battles', { ...PATROL, ...choice }),
        server.post('/v1/simulations', { ...PATROL, runs: 1, ...choice }),
        server.post('/v1/odds', { ruleset: 'wargame', ...QUESTION, ...choice }),
        server.post(`/v1/armies/import?${query}`, JSON.stringify(ARMY)),
        server.post(`/v1/battles/${id}/reruns`, choice),
        server.post('/v1/content/wargame', { files: PATCH, ...choice }),
        server.send('PUT', '/v1/content/wargame/current', choice),
        server.get(`/v1/content/wargame/rules?${query}`),
        server.get(`/v1/content/wargame/rules/fast?${query}`),
        server.get(`/v1/battles?${query}`),
        server.get(`/v1/reports/dice?${query}`),
      ]);
    };
    const both = await repliesTo({ ...OPR, contentHash: hashes['opr-3.5'] });
    expect(both.map(outcomeOf)).toEqual(Array(11).fill('400 invalid-request'));
    const unknown = await repliesTo({ rulebook: 'opr' });
    expect(unknown.map(outcomeOf)).toEqual([
      ...Array(9).fill('404 rulebook-not-found'),
      ...Array(2).fill('400 invalid-request'),
    ]);
    for (const { body } of unknown) expect(body.detail).toContain('opr-3.5, opr-3.6');

    const others = await Promise.all([
      server.post('/v1/battles', { scenario: 'goblin-raid', ...OPR }),
      server.post('/v1/simulations', { battleId: id, runs: 1, ...OPR }),
      server.post(`/v1/battles/${id}/reruns`, {}),
    ]);
    expect(others.map(({ body }) => body.detail)).toEqual([
      'there is no rulebook "opr-3.5" for tactics, which has none',
      'rulebook cannot be given with battleId',
      'contentHash is required, unless a rulebook is given',
    ]);
  });

  it('does not start with a broken rulebook in its folder', async () => {
    const folder = tempFolder({ 'wargame/rulebooks/opr-3.5/rules.json': '{' });
    expect(await skaldProcess(['serve', '--port', '0', '--content', folder])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('opr-3.5/rules.json:1: error'),
    });
  });
});

describe('the command line', () => {
  const FLAG = ['--rulebook', 'opr-3.5'];

  it('lists the rulebooks, and names them for an unknown one', async () => {
    const [, { rulebooks }] = await client.rulesets();
    expect(await json('rulebooks')).toEqual({
      rulebooks: rulebooks.map((rulebook) => ({ ruleset: 'wargame', ...rulebook })),
    });
    expect(await run('army', fileWith(ARMY), '--rulebook', 'opr')).toMatchObject({
      code: 1,
      stderr: 'skald: there is no rulebook "opr" for wargame, which has opr-3.5, opr-3.6\n',
    });
  });

  it('reads an army and computes odds by one', async () => {
    const question = { ruleset: 'wargame', ...QUESTION };
    for (const args of [
      ['army', fileWith(ARMY), ...FLAG],
      ['odds', fileWith(question), ...FLAG],
      ['odds', fileWith({ ...question, ...OPR })],
    ]) {
      expect((await json(...args)).unknownRules).toEqual([]);
    }
  });

  it('simulates by the flag, or else the file, or else the scenario', async () => {
    const hashOf = async (...args: string[]) =>
      (await json('simulate', ...args, '--runs', '1', '--workers', '1')).contentHash;
    expect([
      await hashOf('late-patrol', ...FLAG),
      await hashOf(fileWith({ scenario: 'late-patrol', ...OPR })),
      await hashOf('late-patrol'),
    ]).toEqual(['opr-3.5', 'opr-3.5', 'opr-3.6'].map((id) => hashes[id]));
  });

  it('lays a folder over one as an upload is laid, to check, compare or upload it', async () => {
    const folder = tempFolder(PATCH);
    const { contentHash } = await client.content('wargame', OPR).upload(PATCH);
    const made = { ruleset: 'wargame', ...OPR, contentHash };
    expect((await json('content', 'check', folder, ...FLAG)).rulesets[1]).toMatchObject(made);
    expect(await json('content', 'upload', folder, ...FLAG)).toEqual({ uploads: [made] });
    expect(
      await json('simulate', 'ford-patrol', '--runs', '1', '--workers', '1', '--compare', folder, ...FLAG),
    ).toMatchObject({ before: { contentHash: hashes['opr-3.5'] }, after: { contentHash } });
  });

  it("makes one current, unless its files are not the server's", async () => {
    const current = ['content', 'current', 'wargame'];
    expect(await run(...current, ...FLAG, '--content', tempFolder())).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('the latest server started with other files for the rulebook opr-3.6'),
    });
    expect((await json(...current, '--rulebook', 'opr-3.6')).contentHash).toBe(hashes['opr-3.6']);
    await json(...current, hashes.default);
  });

  it("reports on one, and reruns its game's battles by it", async () => {
    const battle = await endedBattle({ rulebook: 'opr-3.6' });
    await endedBattle({ scenario: 'goblin-raid' });
    const report = await json('report', 'balance', '--rulebook', 'opr-3.6', '--by', 'contentHash');
    expect(report.groups).toMatchObject([{ contentHash: hashes['opr-3.6'] }]);
    const exported = fileWith(await battle.export());
    expect(await json('rerun', exported, '--rulebook', 'opr-3.6')).toMatchObject({ differs: false });
    const ended = await ok(server.get('/v1/battles?ruleset=wargame&status=ended'));
    expect(await json('rerun', '--all', ...FLAG)).toMatchObject({
      battles: ended.battles.length,
      failures: [],
    });
  });

  it('plays a demo of its game', async () => {
    const { stdout } = await skald(['demo', ...FLAG, '--json']);
    expect(JSON.parse(stdout)).toMatchObject({ replayMatches: true, verification: { ok: true } });
  });
});
