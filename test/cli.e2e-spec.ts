import { execFile } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { reseal } from '@skald/engine/testing';
import { Battle } from './support/battles';
import { ok, Server } from './support/server';
import { cleanUp, preloading, ROOT, skald, skaldProcess, tempFolder } from './support/skald';

let server: Server;
beforeAll(async () => {
  server = await Server.start();
});
afterAll(cleanUp);

describe("the README's curl session", () => {
  it('plays a turn', async () => {
    const blocks = [...readFileSync(join(ROOT, 'README.md'), 'utf8').matchAll(/```sh\n([^]*?)```/g)].map(
      ([, block]) => block,
    );
    const session = blocks
      .find((block) => block.includes('curl'))!
      .replace('http://localhost:3000', server.url);
    const { stdout } = await promisify(execFile)('bash', ['-euo', 'pipefail', '-c', session]);
    expect(stdout).not.toContain('about:blank');
    expect(stdout).toMatch(/Ayla uses Fire Bolt on Elite Skeleton[^]*Ayla ends the turn[^]*"ok":true/);
  });
});

describe('skald demo', () => {
  it('plays a fight with an ability, a combo, a zone and loot, prints it, replays it and verifies it', async () => {
    const { code, stdout, stderr } = await skaldProcess(['demo']);
    expect([code, stderr]).toEqual([0, '']);
    for (const type of ['AbilityUsed', 'ComboCompleted', 'ZoneTicked', 'LootDropped']) {
      expect(stdout).toMatch(new RegExp(`${type} [1-9]`));
    }
    expect(stdout).toMatch(
      /^ +1 {2}A practice tactics battle begins[^]*The battle is closed[^]*: the same state[^]*Verified\./,
    );
  });

  it('plays the same fight over the socket', async () => {
    const [overHttp, overSocket] = [
      await skald(['demo', '--json']),
      await skaldProcess(['demo', '--json', '--socket']),
    ].map(({ stdout }) => JSON.parse(stdout));
    expect(overSocket).toMatchObject({ eventCounts: overHttp.eventCounts, replayMatches: true });
  });

  it('names the nearest scenario to an unknown one', async () => {
    expect(await skald(['demo', 'crypt-ambsh'])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('did you mean "crypt-ambush"'),
    });
  });
});

describe('skald replay and verify', () => {
  it('read a battle from the store while its server runs', async () => {
    const battle = await Battle.create(server, { scenario: 'goblin-raid' });
    await battle.playTurns(2);
    const data = ['--data', server.env.SKALD_DATA];
    expect((await skald(['replay', battle.id, ...data])).stdout).toBe((await battle.get('/log')).text);
    expect(JSON.parse((await skald(['replay', battle.id, '--version', '9', ...data])).stdout)).toEqual(
      await battle.read('?version=9'),
    );
    expect(JSON.parse((await skald(['verify', battle.id, '--json', ...data])).stdout)).toEqual(
      await battle.read('/verification'),
    );
  });

  it("keep users' text in an export from driving the terminal", async () => {
    const battle = await Battle.create(server, { scenario: 'goblin-raid', metadata: { note: '\u009b2J' } });
    const { stdout } = await skald(['export', battle.id], server.env);
    expect(stdout).not.toContain('\u009b');
    expect(JSON.parse(stdout)).toEqual(await battle.read('/export'));
  });

  it('name the event of an unfinished export that cannot be replayed', async () => {
    const battle = await Battle.create(server, { scenario: 'goblin-raid' });
    const { receipt, events, ...file } = await battle.read('/export');
    const forged = { ...file, events: reseal(battle.id, events.with(2, { ...events[2], type: 'Nonsense' })) };
    expect(await skald(['replay', join(tempFolder({ 'fight.json': forged }), 'fight.json')])).toMatchObject({
      code: 1,
      stderr: 'skald: event 3 cannot be replayed: Unknown event type "Nonsense"\n',
    });
  });

  it('create no store in a folder that has none', async () => {
    const data = join(tempFolder(), 'data');
    expect(await skald(['verify', '--all', '--data', data])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('there is no store at'),
    });
    expect(existsSync(data)).toBe(false);
  });
});

describe('a request in a file', () => {
  it.each([
    ['odds', { ruleset: 'wargam' }, ':2: ruleset must be one of tactics, wargame'],
    ['simulate', { scenario: 'goblin-raid', run: 5 }, ':3: run is not a known field'],
    ['odds', { ruleset: 'tactics' }, ':1: battleId is required'],
    [
      'simulate',
      { ruleset: 'tactics', setup: {}, contentHash: 'a' },
      ':4: contentHash names content in a store',
    ],
  ])('is refused by skald %s with its line and cause (%#)', async (command, body, cause) => {
    const path = join(tempFolder({ 'request.json': body }), 'request.json');
    expect(await skald([command, path])).toMatchObject({ code: 1, stderr: expect.stringContaining(cause) });
  });
});

describe('exit codes', () => {
  it.each([
    [['--help'], 0],
    [['--version'], 0],
    [['verify', '00000000-0000-4000-8000-000000000000'], 1],
    [['replay', 'no-such-file.json'], 1],
    [[], 2],
    [['fight'], 2],
    [['verify'], 2],
    [['serve', '--port', 'eighty'], 2],
  ])('of skald %j is %i', async (args, code) => {
    const result = await skaldProcess(args, server.env);
    expect(result.code).toBe(code);
    expect(result.stderr).not.toMatch(/\n +at /);
  });
});

describe('what a command loads', () => {
  const EXPORT = join(ROOT, 'test/golden/battles/wargame-1-border-clash.json');
  const UNIT = 'Pikes [5] Q4+ D4+ | 90pts\n5x Pike (A1)';
  const SERVER = /nest|fastify|class-|rxjs|pino|kysely|sqlite|^pg|kurrent|grpc/;

  async function packagesOf(args: string[]): Promise<string[]> {
    const { code, stderr } = await skaldProcess(args, { ...server.env, ...preloading('list-modules.cjs') });
    expect(code).toBe(0);
    const names = [...stderr.matchAll(/^.*node_modules\/((?:@[^/]+\/)?[^/]+)/gm)].map(([, name]) => name);
    return [...new Set(names)];
  }

  it('is only the parser, for --version and --help', async () => {
    expect(await packagesOf(['--version'])).toEqual(['commander']);
    expect(await packagesOf(['simulate', '--help'])).toEqual(['commander']);
  });

  it('is no server and no driver, when it needs no store', async () => {
    const odds = { ruleset: 'wargame', attacker: UNIT, defender: UNIT, situation: { kind: 'melee' } };
    const folder = tempFolder({ 'army.txt': UNIT, 'odds.json': odds });
    for (const args of [
      ['verify', EXPORT],
      ['replay', EXPORT],
      ['content', 'check', tempFolder()],
      ['army', join(folder, 'army.txt')],
      ['odds', join(folder, 'odds.json')],
      ['simulate', 'goblin-raid', '--runs=1', '--workers=1'],
    ]) {
      const packages = await packagesOf(args);
      expect(packages).toContain('zod');
      expect([args[0], ...packages.filter((name) => SERVER.test(name))]).toEqual([args[0]]);
    }
  });

  it('is only the driver of its own store', async () => {
    const packages = await packagesOf(['projections', 'rebuild']);
    expect(packages.filter((name) => /sqlite|^pg$|kurrent/.test(name))).toEqual(['better-sqlite3']);
  });
});

describe('skald serve', () => {
  it('listens on loopback, and says when its port is taken', async () => {
    const { hostname, port } = new URL(server.url);
    expect(hostname).toBe('127.0.0.1');
    expect(await skaldProcess(['serve', '--port', port])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('that port is in use'),
    });
  });

  it('serves a page to browse the API', async () => {
    expect((await server.get('/docs')).text).toContain('<title>Skald API</title>');
    await ok(server.get('/docs/swagger-ui-bundle.js'));
  });
});
