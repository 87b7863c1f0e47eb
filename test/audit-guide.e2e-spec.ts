import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { eventually } from '@skald/event-store/testing';
import { Battle, tacticsBattle } from './support/battles';
import { ok, Server } from './support/server';
import { cleanUp, ROOT, tempFolder } from './support/skald';

jest.setTimeout(120_000);
afterAll(cleanUp);

const [, ...SECTIONS] = readFileSync(join(ROOT, 'docs/audit.md'), 'utf8').split(/^## /m);

let server: Server;
let characterId: string;
let [won, lost]: Battle[] = [];
let folder: string;

/** Runs the commands under a heading as they are written, and gives what each block printed. */
async function follow(heading: string, variables: Record<string, string>): Promise<string[]> {
  const section = SECTIONS.find((text) => text.startsWith(heading))!;
  const printed = [];
  for (const [, block] of section.matchAll(/```sh\n([^]*?)```/g)) {
    const script = `skald() { "${process.execPath}" "${join(ROOT, 'dist/apps/cli/src/main.js')}" "$@"; }\n${block}`;
    const env = { ...server.env, ...variables, PATH: process.env.PATH };
    printed.push(
      (await promisify(execFile)('bash', ['-euo', 'pipefail', '-c', script], { cwd: folder, env })).stdout,
    );
  }
  return printed;
}

beforeAll(async () => {
  const monster = { baseHealth: 1, baseAttack: 0, baseDefense: 0 };
  const crate = { ...monster, id: 'crate', name: 'Crate', lootTable: { entries: [{ itemId: 'relic' }] } };
  const giant = { id: 'giant', name: 'Giant', baseHealth: 900, baseAttack: 30, baseDefense: 0 };
  const content = tempFolder({
    'monsters.json': { monsters: [crate, giant] },
    'items.json': { items: [{ id: 'relic', name: 'Relic' }] },
  });
  folder = tempFolder({ 'patch/monsters.json': { monsters: [{ ...giant, baseHealth: 1 }] } });
  server = await Server.hosted({ SKALD_CONTENT: content });
  ({ characterId } = await ok(
    server.post('/v1/characters', { name: 'Ayla', classId: 'warrior', metadata: { player: '42' } }),
  ));
  await ok(server.post('/v1/characters', { name: 'Borin', classId: 'warrior', metadata: { player: '7' } }));
  const fight = async (monsterId: string) => {
    const heroes = { id: 'heroes', members: [{ characterId, id: 'ayla' }] };
    const battle = await Battle.create(
      server,
      tacticsBattle([heroes, { id: 'foes', controller: 'bot', members: [{ monsterId }] }]),
    );
    await battle.playToClose();
    return battle;
  };
  [won, lost] = [await fight('crate'), await fight('giant')];
});

it('has a test for each of its questions', () => {
  expect(SECTIONS).toHaveLength(4);
});

it('tells whether he was lucky', async () => {
  const [report, verified] = await follow('Was he lucky?', { CHARACTER: characterId });
  expect(report).toMatch(
    new RegExp(`^${characterId} .* Ayla\\n\\d+ rolls in 2 battles\\n[^]*d20 [^]*Too few rolls to judge`),
  );
  expect(verified).toMatch(/2 battles/);
});

it('tells why my hero died', async () => {
  const { version } = (await lost.events()).findLast(
    ({ type, data }) => type === 'AttackRolled' && data.targetId === 'ayla',
  );
  const [prose, state] = await follow('Why did my hero die?', { BATTLE: lost.id, VERSION: String(version) });
  expect(prose).toMatch(/Giant attacks Ayla: .*\n.*Ayla takes \d+ .* to 0\.\n.*Ayla is defeated/);
  expect(JSON.parse(state)).toMatchObject({ state: (await lost.read(`?version=${version}`)).state });
});

it('tells where this item came from', async () => {
  const path = `/v1/characters/${characterId}`;
  await eventually(async () => expect(JSON.stringify(await ok(server.get(path)))).toContain('relic'));
  await ok(
    server.post(`${path}/commands`, { type: 'grant-item', itemId: 'relic', quantity: 1, reason: 'Ticket 9' }),
  );
  const { version } = (await won.events()).find(({ type }) => type === 'LootCollected');

  const [ledger, battle] = await follow('Where did this item come from?', {
    CHARACTER: characterId,
    ITEM: 'relic',
    BATTLE: won.id,
  });
  expect(ledger.trimEnd().split('\n')).toEqual([
    expect.stringContaining(`from version ${version} of battle ${won.id}`),
    expect.stringContaining('reason: Ticket 9'),
  ]);
  expect(battle).toMatch(/Crate drops .*Relic.*\n.*Ayla collects[^]*Verified/);
});

it('tells what this patch would change', async () => {
  const [reruns, balance] = await follow('What would this patch change?', { BATTLE: lost.id });
  expect(reruns).toContain(`${lost.id}`);
  expect(reruns).not.toContain(won.id);
  expect(reruns).toMatch(/recorded +Giant joins .* 900 health.*\n +rerun +Giant joins .* 1 health/);
  expect(balance).toContain(`tactics ${(await won.read()).contentHash}: 2 battles`);
});
