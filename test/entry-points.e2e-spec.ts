import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Battle } from './support/battles';
import { describeInBrowser, openPage } from './support/browser';
import { spawnNode } from './support/processes';
import { Server } from './support/server';
import { GOLDEN, shippedBattles } from './support/golden-battles';
import {
  bundled,
  cleanUp,
  projectWith,
  ROOT,
  runModule,
  skald,
  tempFolder,
  TIC_TAC_TOE,
  typeErrors,
} from './support/skald';

afterAll(cleanUp);

const ENTRIES = ['rules', 'engine', 'testing', 'tactics', 'wargame', 'client', 'nest'];
const GOLDEN_KEY = '1a29f463d08455dd48282c8abab0e4765dd27629e96a2e747569b149029afa58';
const example = readFileSync(TIC_TAC_TOE, 'utf8');

describe('the entry points', () => {
  it('each give the same things to ESM and to CommonJS, and only skald/nest loads a server', async () => {
    const loaded = await runModule(`import { createRequire } from 'node:module';
      const require = createRequire(import.meta.url);
      const loaded = {};
      for (const entry of ${JSON.stringify(ENTRIES)}) {
        const [required, imported] = [require('skald/' + entry), await import('skald/' + entry)];
        const names = Object.keys(required).filter((name) => name !== 'default');
        loaded[entry] = {
          isAlike: names.length > 0 && names.every((name) => imported[name] === required[name]),
          servers: ['@nestjs/core', 'fastify'].filter((name) => require.resolve(name, { paths: [${JSON.stringify(ROOT)}] }) in require.cache),
        };
      }
      console.log(JSON.stringify({ ...loaded, root: require('skald') === require('skald/rules') }));`);
    expect(loaded).toEqual({
      ...Object.fromEntries(ENTRIES.map((entry) => [entry, { isAlike: true, servers: [] }])),
      nest: { isAlike: true, servers: ['@nestjs/core'] },
      root: true,
    });
  });

  it('are as their committed reports say', async () => {
    const { output, exited } = spawnNode([join(__dirname, 'support/api-reports.cjs')], {});
    expect([await exited, output.stderr]).toEqual([0, '']);
    expect(readdirSync(join(ROOT, 'docs/api'))).toEqual(ENTRIES.map((entry) => `${entry}.api.md`).sort());
  }, 180_000);

  it("infer a game's types from its one definition, with no types of Node's", async () => {
    const source = `import { SkaldClient } from 'skald/client';
      import { Refusal, startBattle } from 'skald/engine';
      import { defineRuleset, z, type Play, type TypesOf } from 'skald/rules';
      import { tactics } from 'skald/tactics';
      import { given } from 'skald/testing';
      import { wargame } from 'skald/wargame';

      const struck = { amount: z.int() };
      const strike = ({ emit }: Play<{ health: number }, { Struck: { data: typeof struck } }>) => emit('Struck', { amount: 1 });
      const duel = defineRuleset({
        id: 'duel',
        setup: { health: z.int().default(9) },
        content: { weapons: { fields: { damage: z.int() }, entries: [{ id: 'axe', damage: 2 }] } },
        state: ({ health }) => ({ health }),
        events: { Struck: { data: struck, evolve: (state, { amount }) => (state.health -= amount) } },
        commands: {
          pass: { body: {}, decide: strike },
          strike: {
            body: { weaponId: z.string() },
            decide({ state, content, emit }, { weaponId }) {
              emit('Struck', { amount: content.weapons.get(weaponId)!.damage });
              // @ts-expect-error
              emit('Struck', { amount: weaponId });
              // @ts-expect-error
              emit('Healed', {});
              // @ts-expect-error
              state.turn = 2;
            },
          },
        },
        actions: () => [{ type: 'pass' }, { type: 'strike', weaponId: 'axe' }],
      });
      export const health: TypesOf<typeof duel>['state']['health'] = startBattle(duel, { setup: { health: 3 } }).state.health;
      const played = startBattle(duel).send({ type: 'pass' });
      if (!(played instanceof Refusal)) for (const event of played) if (event.type === 'Struck') event.data.amount.toFixed();
      // @ts-expect-error
      startBattle(duel).send({ type: 'strike' });
      // @ts-expect-error
      given(duel).when({ type: 'pass' }).then({ type: 'Struck', data: { amount: '1' } });
      export const counts = [startBattle(tactics).state.combatants.length, startBattle(wargame).state.units.length];

      export async function play(skald: SkaldClient) {
        const battle = skald.battle(await skald.createBattle({ ruleset: duel, setup: { health: 3 } }));
        for (const event of (await battle.send({ type: 'pass' })).events) if (event.type === 'Struck') event.data.amount.toFixed();
        // @ts-expect-error
        await battle.send({ type: 'attack', actorId: 'a', targetId: 'b' });
        await skald.createBattle<typeof duel>({ ruleset: 'duel', setup: {} });
        (await skald.content(duel).get('weapons', 'axe')).damage.toFixed();
        return (await skald.battle<typeof duel>('id').get()).state.health.toFixed();
      }`;
    const files = { 'a.mts': source, 'b.cts': source, 'tic-tac-toe.mjs': example };
    expect(await typeErrors(files, { allowJs: true, checkJs: true })).toBe('');
  });

  it("compile and play the reference's game in several files", async () => {
    const blocks = readFileSync(join(ROOT, 'docs/rulesets.md'), 'utf8').matchAll(
      /^```ts\n\/\/ (\S+)\n(.*?)^```/gms,
    );
    const files = Object.fromEntries([...blocks].map(([, name, source]) => [name, source]));
    const outDir = projectWith({});
    expect(await typeErrors(files, { noEmit: false, outDir, skipLibCheck: true })).toBe('');
    const check = `import { checkConformance } from 'skald/testing';
      import game from ${JSON.stringify(join(outDir, 'game.js'))};
      checkConformance(game.default, { setup: { teams: ['a', 'b', 'c'].map((id) => ({ id })) } });
      console.log(JSON.stringify(game.default.id));`;
    expect(await runModule(check)).toBe('embers');
  });

  it("name every type that a package's own declarations need", async () => {
    const source = `import { SkaldClient, type NamedRuleset, type TypesFor } from 'skald/client';
      import { startBattle } from 'skald/engine';
      import { defineCommands, defineEvents, defineRuleset, z } from 'skald/rules';
      import { tactics } from 'skald/tactics';
      import { wargame } from 'skald/wargame';

      export const events = defineEvents<{ health: number }>()({ Struck: { data: { amount: z.int() } } });
      export const commands = defineCommands<{ health: number }, typeof events>()({ pass: { body: {}, decide() {} } });
      export const duel = defineRuleset({ id: 'duel', state: () => ({ health: 9 }), events, commands, actions: () => [] });
      export const battles = [startBattle(duel), startBattle(tactics), startBattle(wargame)] as const;

      export const read = async (skald: SkaldClient) => ({
        own: await skald.battle<typeof duel>('id').get(),
        shipped: await skald.battle<'tactics'>('id').get(),
        erased: (await skald.feed().all()).flatMap((event) => (event.type === 'BattleErased' ? [event] : [])),
      });
      export const readAny = async <R extends NamedRuleset>(skald: SkaldClient) => (await skald.battle<R>('id').export()).content;
      export const listed = (types: TypesFor<typeof duel>) => [...[types]].map((one) => ({ one }));`;
    const options = { noEmit: false, declaration: true, outDir: projectWith({}), skipLibCheck: true };
    expect(await typeErrors({ 'a.mts': source }, options)).toBe('');
  });

  it('have types for a Nest host', async () => {
    const source = `import { SkaldModule, TacticsModule, type SkaldService } from 'skald/nest';
      import type { TypesOf } from 'skald/rules';
      import { tactics } from 'skald/tactics';
      export const module = SkaldModule.forRoot({ rulesets: [tactics, './duel.js'], modules: [TacticsModule] });
      export const any = (skald: SkaldService) => skald.sendCommand('id', { type: 'mark', cell: 4 });
      export const typed = async (skald: SkaldService<TypesOf<typeof tactics>>) => {
        // @ts-expect-error
        await skald.sendCommand('id', { type: 'mark', cell: 4 });
        return (await skald.getBattle('id')).state.combatants;
      };`;
    expect(await typeErrors({ 'a.mts': source }, { skipLibCheck: true })).toBe('');
  });

  it('let tic-tac-toe be written in at most 56 lines, as the docs count them', () => {
    const lines = example.trimEnd().split('\n').length;
    expect(lines).toBeLessThanOrEqual(56);
    for (const page of ['README.md', 'docs/rulesets.md']) {
      expect(readFileSync(join(ROOT, page), 'utf8')).toContain(`${lines} lines`);
    }
  });
});

describe('skald/engine', () => {
  it("plays a server's practice battle roll for roll, exports what the command verifies, and simulates as it does", async () => {
    const local = await runModule(`import { simulate, startBattle } from 'skald/engine';
      import { tactics } from 'skald/tactics';
      const battle = startBattle(tactics, { scenario: 'goblin-raid', seed: 'same' });
      while (battle.state.status === 'active') battle.send({ type: 'auto' });
      console.log(JSON.stringify({ file: battle.export(), report: simulate(tactics, { scenario: 'goblin-raid', runs: 5, seed: 's' }) }));`);
    const served = await Battle.create(await Server.hosted(), { scenario: 'goblin-raid', seed: 'same' });
    await served.playToEnd();
    const gist = ({ type, data, command }) => ({ type, data, command });

    expect(local.file.events.map(gist)).toEqual((await served.events()).map(gist));
    expect((await skald(['verify', join(tempFolder({ file: local.file }), 'file')])).stdout).toContain(
      'Verified.',
    );
    expect(local.report).toEqual(
      JSON.parse((await skald('simulate goblin-raid --runs=5 --seed=s --json'.split(' '))).stdout),
    );
  });
});

describeInBrowser('skald/engine in a browser', () => {
  /** Plays each game, and verifies each golden export as it is and with a wrong signature. */
  const trial = `import { replay, startBattle, verify } from 'skald/engine';
    import { tactics } from 'skald/tactics';
    import { checkConformance } from 'skald/testing';
    import { wargame } from 'skald/wargame';
    import ticTacToe from './tic-tac-toe.mjs';

    globalThis.trial = (files) => ({
      fights: [tactics, wargame, ticTacToe].map((game) => {
        const battle = startBattle(game, { seed: 'anywhere é', battleId: '00000000-0000-4000-8000-000000000000', now: () => new Date(0) });
        while (battle.state.status === 'active') battle.send({ type: 'auto' });
        return battle.export().events.at(-1);
      }),
      verdicts: files.map((text) => {
        const forged = text.replace(/"value":"(.)(?=[0-9a-f]{127}")/, (_, digit) => '"value":"' + (digit === '0' ? 1 : 0));
        return [text, forged].map((file) => verify([tactics, wargame], file, { trustedKeys: ['${GOLDEN_KEY}'] }));
      }),
      replayed: replay(tactics, files[0], { version: 40 }),
      conformance: checkConformance(ticTacToe, { fights: 1 }) ?? 'passed',
    });`;

  it('plays and verifies with the same hashes and signatures as in Node, and has no Node built-in', async () => {
    const files = shippedBattles().map((file) => readFileSync(join(GOLDEN, file), 'utf8'));
    const sources = { 'trial.mjs': trial, 'tic-tac-toe.mjs': example };
    const inNode = await runModule(
      `import './trial.mjs'; console.log(JSON.stringify(trial(${JSON.stringify(files)})));`,
      sources,
    );
    const project = tempFolder({
      'trial.js': await bundled("import './trial.mjs';", sources),
      'index.html': '<meta charset="utf-8"><link rel="icon" href="data:,"><script src="trial.js"></script>',
    });

    const page = await openPage(pathToFileURL(join(project, 'index.html')).href);
    const inBrowser = await page.evaluate(`trial(${JSON.stringify(files)})`);

    expect(inBrowser).toEqual(inNode);
    expect(inNode.fights.map(({ signature }) => signature.alg)).toEqual(['Ed25519', 'Ed25519', 'Ed25519']);
    expect(inNode.verdicts).toMatchObject(
      files.map(() => [
        { ok: true, signerChecked: true },
        { ok: false, reason: expect.stringContaining('is not valid') },
      ]),
    );
  });

  it('runs the example page from a file', async () => {
    const page = await openPage(pathToFileURL(join(ROOT, 'examples/browser/index.html')).href);
    const free = page.getByRole('group', { name: 'Board' }).getByRole('button', { disabled: false });
    while ((await free.count()) > 0) await free.first().click();
    expect(await page.locator('#verdict').textContent()).toMatch(/^Verified: re-executing/);

    await page.locator('#file').setInputFiles(join(GOLDEN, 'wargame-1-border-clash.json'));
    await page.locator('#file-verdict').getByText('Verified').waitFor();
  });
});

it('Node hashes natively', async () => {
  const loaded = await runModule(`import { createRequire } from 'node:module';
    import 'skald/engine';
    console.log(JSON.stringify(Object.keys(createRequire(import.meta.url).cache).filter((path) => /crypto|noble/.test(path))));`);
  expect(loaded).toEqual([expect.stringMatching(/crypto.native\.js$/)]);
});
