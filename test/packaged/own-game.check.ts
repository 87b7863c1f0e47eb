import { execFile, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { SkaldClient } from '@skald/client';
import { eventually } from '@skald/event-store/testing';
import { describeInBrowser, openPage } from '../support/browser';
import { button, command, showing } from '../support/browser-battle';

// `.ci/check-package` runs this, in a folder outside the checkout where it has installed the packed tarball.
// The guide's own commands make the project. Its game gets a name that nothing in Skald can know.

const INSTALLED = process.env.SKALD_TEST_INSTALLED!;
const GAME = `game-${randomBytes(4).toString('hex')}`;
const PROJECT = join(INSTALLED, GAME);
const guide = readFileSync(join(INSTALLED, 'node_modules/skald/docs/your-game.md'), 'utf8').replaceAll(
  'river-duel',
  GAME,
);
const blocksOf = (language: string) =>
  [...guide.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, 'gms'))].map(([, block]) => block);
const [making, starting, ...using] = blocksOf('sh');

jest.setTimeout(300_000);

async function shell(script: string, cwd = PROJECT): Promise<string> {
  const { stdout } = await promisify(execFile)('bash', ['-eo', 'pipefail', '-c', script], { cwd }).catch(
    (failure) => {
      throw new Error(`${failure.message}\n${failure.stdout}`);
    },
  );
  return stdout;
}

let server: { url: string; kill: () => Promise<unknown> } | undefined;

/** In a process group of its own, so that SIGKILL reaches the server under npm. */
async function start(): Promise<SkaldClient> {
  const child = spawn('bash', ['-c', starting], {
    cwd: PROJECT,
    detached: true,
    env: { ...process.env, SKALD_PORT: '0' },
  });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += text));
  const kill = () => (process.kill(-child.pid!, 'SIGKILL'), once(child, 'close'));
  server = { url: '', kill };
  server.url = await eventually(
    () => /"url":"([^"]+)"/.exec(output)?.[1] ?? Promise.reject(new Error(output)),
    120_000,
  );
  return new SkaldClient({ url: server.url });
}

let skald: SkaldClient;
beforeAll(async () => {
  expect(await shell(making, INSTALLED)).toMatch(/pass 6\n. fail 0/);
  skald = await start();
});
afterAll(() => server?.kill());

it("runs the commands of the project's README", async () => {
  const [, commands] = /```sh\nnpm install\nnpm test\n(.*?)```/s.exec(
    readFileSync(join(PROJECT, 'README.md'), 'utf8'),
  )!;
  expect(await shell(commands)).toMatch(/20 runs with seed.*Verified\./s);
});

it('is played with seats, a timer and retries, through a kill -9, and is forked, simulated and verified', async () => {
  const created = await skald.createBattle({ scenario: GAME });
  const seatOf = (teamId: string) => skald.withToken(created.seats[teamId]).battle(created);
  const strike = { type: 'strike', weaponId: 'sword' };
  await expect(seatOf('blue').send(strike)).rejects.toMatchObject({ code: 'not-your-turn' });
  const answer = await seatOf('red').send(strike, { idempotencyKey: 'first' });
  const timed = await skald.createBattle({ scenario: GAME, turnTimeoutSeconds: 1 });

  await server!.kill();
  skald = await start();

  expect(await seatOf('red').send(strike, { idempotencyKey: 'first' })).toEqual(answer);
  for await (const { command: sent } of skald.battle(timed).follow()) if (sent?.sender === 'timer') break;
  await Promise.all([seatOf('red').playOut(), seatOf('blue').playOut()]);
  const fork = skald.battle(await skald.battle(created).fork({ version: answer.version }));
  await fork.playOut();
  const simulation = await skald.simulate({ battleId: created.battleId, version: answer.version, runs: 4 });
  expect(await simulation.wait()).toMatchObject({ status: 'done', report: { ruleset: GAME, runs: 4 } });

  const [{ keyId }] = await skald.keys();
  for (const battle of [seatOf('red'), fork]) {
    writeFileSync(join(PROJECT, 'played.json'), JSON.stringify(await battle.export()));
    const verdict = await shell(`npx skald verify played.json --ruleset ./dist/game.js --key ${keyId}`);
    expect(verdict).toMatch(/\nVerified.* The signer was checked\.\n$/);
  }
});

describeInBrowser('in the viewer', () => {
  it('is played against the bot', async () => {
    const { battleId, version } = await skald.createBattle({ scenario: `${GAME}-solo` });
    const page = await openPage(`${server!.url}/battles/${battleId}`);
    await showing(page, version);
    await command(page, () => button(page, 'Drink').click());
    await page.getByRole('list', { name: 'Log' }).getByText('you drinks a potion').waitFor();
  });
});

it('follows the rest of the guide', async () => {
  for (const source of blocksOf('ts')) writeFileSync(join(PROJECT, /^\/\/ (\S+)/.exec(source)![1]), source);

  const output = await shell(using.join('').replaceAll('http://localhost:3000', server!.url));

  expect(output).not.toContain('about:blank');
  expect(output).toMatch(
    /"actions".*"events".*The battle ends.*\nVerified\..*20 runs with seed.*20 runs of each.*pass 9\n. fail 0.*practice pig battle.*\nVerified\./s,
  );
});
