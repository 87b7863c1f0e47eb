import { cpSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { eventually } from '@skald/event-store/testing';
import Ajv from 'ajv/dist/2020';
import { Battle, endTurn, sparring } from './support/battles';
import { describeInBrowser, openPage, PHONE } from './support/browser';
import { battleIdOf, button, command, scrubTo, showing } from './support/browser-battle';
import { outcomeOf } from './support/cluster';
import { ok, Server } from './support/server';
import {
  cleanUp,
  projectWith,
  ROOT,
  runModule,
  skald,
  skaldProcess,
  tempFolder,
  TIC_TAC_TOE,
} from './support/skald';
import { countStored } from './support/store-file';

const UNRULY = join(__dirname, 'support/unruly.mjs');

/** Its content file has the name of one of the wargame's, and its schemas names that Skald's own have. */
const cardsGame = (rulesVersion: number) => `defineRuleset({
  id: 'cards',
  rulesVersion: ${rulesVersion},
  content: { rules: { fields: { worth: z.int().meta({ id: 'Battle' }) }, entries: [{ id: 'ace', worth: 1 }] } },
  state: () => ({ score: 0 }),
  events: { Scored: { data: { roll: diceRollSchema, worth: z.int() }, evolve: (state, { worth }) => (state.score += worth) } },
  commands: {
    score: {
      body: { id: z.string() },
      check: ({ content }, { id }) => !content.rules.has(id) && refuse('unknown-card', 'there is no ' + id),
      decide({ content, dice, emit, end, teamId }, { id }) {
        emit('Scored', { roll: rollDice(dice, '1d2'), worth: content.rules.get(id).worth * ${rulesVersion} });
        end({ winner: teamId });
      },
    },
  },
  actions: () => [{ type: 'score', id: 'ace' }],
})`;
const NAMES = '{ defineRuleset, diceRollSchema, refuse, rollDice, z }';

/** A package with two versions of its rules, in CommonJS, and with copies of Skald and zod of its own. */
function packageWithItsOwnSkald(): string {
  const folder = tempFolder({
    'package.json': { main: 'game.js' },
    'game.js': `const ${NAMES} = require('skald/rules');
      Object.defineProperty(exports, '__esModule', { value: true });
      exports.default = { versions: [${cardsGame(2)}, ${cardsGame(1)}] };`,
  });
  const modules = join(folder, 'node_modules');
  mkdirSync(modules);
  for (const part of ['package.json', 'dist/libs/engine']) {
    cpSync(join(ROOT, part), join(modules, 'skald', part), { recursive: true });
  }
  cpSync(join(ROOT, 'node_modules/zod'), join(modules, 'zod'), {
    recursive: true,
    filter: (path) => !/\.d\.c?ts$|zod\/src/.test(path),
  });
  for (const name of ['fastest-levenshtein', 'jsonc-parser']) {
    symlinkSync(join(ROOT, 'node_modules', name), join(modules, name));
  }
  return folder;
}

let server: Server;
let cards: string;
const ticTacToe = (more: object = {}) => Battle.create(server, { scenario: 'tic-tac-toe', ...more });
const mark = (cell: number) => ({ type: 'mark', cell });

beforeAll(async () => {
  cards = packageWithItsOwnSkald();
  server = await Server.hosted({
    SKALD_RULESETS: [TIC_TAC_TOE, UNRULY, cards].join(', '),
    SKALD_CONTENT: tempFolder({ 'cards/rules.json': { rules: [{ id: 'king', worth: 10 }] } }),
  });
});
afterAll(cleanUp);

describe('a loaded ruleset', () => {
  it('is listed after the shipped ones, with its versions and its scenario', async () => {
    expect((await ok(server.get('/v1/rulesets'))).rulesets).toMatchObject([
      { id: 'tactics', rulesVersions: [1, 2] },
      ...['wargame', 'tic-tac-toe', 'unruly'].map((id) => ({ id, rulesVersions: [1] })),
      { id: 'cards', rulesVersions: [1, 2] },
    ]);
    expect((await ok(server.get('/v1/scenarios'))).scenarios).toContainEqual(
      expect.objectContaining({
        id: 'tic-tac-toe',
        setup: { teams: ['x', 'o'].map((id) => ({ id, controller: 'client' })) },
      }),
    );
  });

  it("takes a seat's commands for its own team and in its own turn alone", async () => {
    const battle = await ticTacToe();
    const [x, o] = ['x', 'o'].map((teamId) => ({ token: battle.created.seats[teamId] }));

    expect((await battle.read('/actions', o)).actions).toEqual([{ type: 'concede', teamId: 'o' }]);
    expect(outcomeOf(await battle.send(mark(0), o))).toBe('422 not-your-turn');
    expect(outcomeOf(await battle.send({ ...mark(0), teamId: 'x' }, o))).toBe('403 forbidden');
    expect(outcomeOf(await battle.send(mark(9), x))).toBe('400 invalid-request');
    await ok(battle.send(mark(0), x));
    expect(outcomeOf(await battle.send(mark(0), o))).toBe('422 taken');
    await ok(battle.send({ type: 'concede' }, x));

    expect((await battle.read()).state).toMatchObject({ winner: 'o', closed: true });
    expect((await battle.get('/log')).text).toMatch(/x marks cell 0\.\n.*\n.*x concedes\./);
    expect((await battle.read('/stats')).totals).toEqual({
      events: { TurnStarted: 2, Marked: 1, TeamConceded: 1 },
    });
    expect(await battle.read('/verification')).toMatchObject({ ok: true, signerChecked: true });
  });

  it('is in the OpenAPI document, which its replies fit', async () => {
    const { components } = await ok(server.get('/openapi.json'));
    const ajv = new Ajv({ strict: false, validateFormats: false }).addSchema({ components }, 'api');
    const fits = (name: string, value: unknown) =>
      ajv.validate(`api#/components/schemas/${name}`, value) || ajv.errors;
    const battle = await Battle.create(server, { scenario: 'cards' });

    expect(components.schemas.CreateBattleDto.properties.ruleset.enum).toContain('tic-tac-toe');
    expect(fits('TicTacToeCommandRequest', mark(4))).toBe(true);
    expect(fits('TicTacToeCommandRequest', mark(9))).not.toBe(true);
    expect(fits('Actions', await battle.read('/actions'))).toBe(true);
    expect(fits('CommandAnswer', await ok(battle.send({ type: 'auto' })))).toBe(true);
    expect(fits('Battle', await battle.read())).toBe(true);
  });

  it('has its refusals, odds and each of its versions understood, though it has its own copy of Skald', async () => {
    const scores = [];
    for (const rulesVersion of [1, undefined]) {
      const battle = await Battle.create(server, { scenario: 'cards', rulesVersion });
      const king = { type: 'score', id: 'king' };
      const { outcomes } = await ok(
        server.post('/v1/odds', { ruleset: 'cards', battleId: battle.id, command: king }),
      );
      expect(outcomes.map(({ chance }) => chance)).toEqual([0.5, 0.5]);
      expect(outcomeOf(await battle.send({ type: 'score', id: 'joker' }))).toBe('422 unknown-card');
      await ok(battle.send(king));
      scores.push((await battle.read()).state.score);
    }
    expect(scores).toEqual([10, 20]);
  });
});

describe('a ruleset that breaks a law', () => {
  it.each([
    ['throw', '500 broken-ruleset', 'rules do not throw'],
    ['loop', '422 too-many-events', 'the budget of events'],
    ['roll-late', '500 broken-ruleset', 'no roll after the end'],
    ['refuse-late', '500 broken-ruleset', 'no refusal after a roll or an event'],
    ['emit-a-map', '500 broken-ruleset', 'plain JSON only'],
    ['emit-a-bigint', '500 broken-ruleset', 'plain JSON only'],
    ['wait', '500 broken-ruleset', 'rules do not wait'],
    ['auto', '500 broken-ruleset', 'rules do not throw'],
  ])('with %s is named with it, stores nothing and harms nothing', async (type, outcome, law) => {
    const [battle, bystander] = [
      await Battle.create(server, { scenario: 'unruly' }),
      await Battle.create(server, sparring()),
    ];
    const stored = countStored(server);

    const reply = await battle.send({ type }, { token: battle.created.seats.red });

    expect([outcomeOf(reply), reply.body.detail]).toEqual([
      outcome,
      `the ruleset "unruly" broke the law "${law}"`,
    ]);
    expect(countStored(server)).toBe(stored);
    await ok(bystander.send(endTurn('ayla')));
    await ok(battle.send({ type: 'behave' }));
    expect((await battle.read()).state).toMatchObject({ count: 1, status: 'active' });
    expect((await battle.read('/verification')).ok).toBe(true);
  });

  it('has the particulars told to the operator and the log', async () => {
    const { body } = await (await Battle.create(server, { scenario: 'unruly' })).send({ type: 'throw' });
    expect(body.detail).toMatch(/"rules do not throw": throw threw Error: the next roll is a 6$/);
    await eventually(() => expect(server.log).toMatch(/unruly\.mjs:\d+/));
  });

  it('fails a simulation, on a worker, with the line that threw', async () => {
    const { code, stderr } = await skald(['simulate', 'unruly', '--ruleset', UNRULY, '--workers=1']);
    expect([code, stderr]).toEqual([
      1,
      expect.stringMatching(/^skald: the ruleset "unruly" broke .*\n +at .*unruly\.mjs/),
    ]);
  });
});

it('refuses to simulate a scenario by a version of the rules that does not know its set-up', async () => {
  const second = cardsGame(2).replace(
    'state:',
    "setup: { wild: z.boolean() }, scenarios: [{ id: 'wild', name: 'Wild', setup: { wild: true } }], state:",
  );
  const project = projectWith({
    'game.mjs': `import ${NAMES} from 'skald/rules'; export default { versions: [${cardsGame(1)}, ${second}] };`,
  });
  const args = ['simulate', 'wild', '--rules-version=1', '--ruleset', join(project, 'game.mjs')];
  expect(await skald(args)).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(
      /^skald: wild: its set-up does not fit rules version 1: wild is not a known field.*\n$/,
    ),
  });
});

describe('a ruleset that is not loaded', () => {
  it('has its battles refused with what to load, and their timers left for a server that has it', async () => {
    const first = await Server.hosted({ SKALD_RULESETS: TIC_TAC_TOE });
    const battle = await Battle.create(first, { scenario: 'tic-tac-toe', turnTimeoutSeconds: 1 });
    const file = join(tempFolder({ 'fight.json': (await battle.get('/export')).text }), 'fight.json');
    const without = await first.reopen({ SKALD_RULESETS: '' });

    const { status, body } = await battle.on(without).get();
    expect([status, body.code]).toEqual([409, 'unknown-rules']);
    expect(body.detail).toMatch(/"tic-tac-toe" is not loaded.*--ruleset/);
    expect(await skald(['verify', file])).toMatchObject({
      code: 1,
      stdout: expect.stringContaining(body.detail),
    });
    const other = await Battle.create(without, { ...sparring(), turnTimeoutSeconds: 1.2 });
    await eventually(async () => expect((await other.read()).state.turn).toBeGreaterThan(1));
    expect(without.log).not.toContain('could not be played');

    const again = await without.reopen({ SKALD_RULESETS: TIC_TAC_TOE });
    await eventually(async () => expect((await battle.on(again).read()).state.turn).toBeGreaterThan(1));
    await again.stop();
  });
});

describe('loading', () => {
  const project = projectWith({
    'no-default.mjs': 'export const game = {};',
    'throws.mjs': '\nthrow new Error("no licence file");',
    'misspelt.mjs': `import ${NAMES} from 'skald/rules'; export default ${cardsGame(1).replace('evolve', 'evolves')};`,
    'twins.mjs': `import ${NAMES} from 'skald/rules'; export default { versions: [${cardsGame(1)}, ${cardsGame(1)}] };`,
    'tactics.mjs': `import ${NAMES} from 'skald/rules'; export default ${cardsGame(2).replace('cards', 'tactics')};`,
  });

  it.each([
    [['./missing.mjs'], /ruleset \.\/missing\.mjs: there is no file /],
    [['no-such-package'], /Cannot find package 'no-such-package'/],
    [[join(project, 'no-default.mjs')], /its default export must be/],
    [[join(project, 'throws.mjs')], /no licence file \(at .*throws\.mjs:2:/],
    [[join(project, 'misspelt.mjs')], /events\.Scored\.evolves is not a known field/],
    [[join(project, 'twins.mjs')], /Two versions of "cards" have the rulesVersion 1/],
    [[join(project, 'tactics.mjs')], /Two rulesets have the id "tactics"/],
    [[TIC_TAC_TOE, TIC_TAC_TOE], /Two rulesets have the id "tic-tac-toe"/],
  ])('%j stops the start, with its cause', async (modules, cause) => {
    const { code, stderr } = await skald([
      'serve',
      '--port=0',
      ...modules.flatMap((one) => ['--ruleset', one]),
    ]);
    expect([code, stderr]).toEqual([1, expect.stringMatching(cause)]);
    expect(stderr).not.toMatch(/\n +at |at .*dist/);
  });

  it('finds a package that is ESM alone from the working folder, in workers too', async () => {
    const source = `import { execFileSync } from 'node:child_process';
      const args = 'node_modules/skald/dist/apps/cli/src/main.js simulate cards --ruleset @studio/cards --runs 4 --json';
      process.stdout.write(execFileSync(process.execPath, args.split(' '), { cwd: import.meta.dirname }));`;
    const report = await runModule(source, {
      'node_modules/@studio/cards/package.json': { exports: { import: './game.mjs' } },
      'node_modules/@studio/cards/game.mjs': `import ${NAMES} from 'skald/rules'; export default ${cardsGame(1)};`,
    });
    expect(report).toMatchObject({ ruleset: 'cards', teams: [{ teamId: 'red', wins: 4 }, { wins: 0 }] });
  });

  it('serves each command that reads a battle', async () => {
    const battle = await ticTacToe();
    const odds = { ruleset: 'tic-tac-toe', battleId: battle.id, version: 2, command: mark(4) };
    for (const cell of [0, 3, 1, 4, 2]) await ok(battle.send(mark(cell)));
    const run = async (...args: string[]) => {
      const { code, stdout, stderr } = await skald([...args, '--ruleset', TIC_TAC_TOE], {
        SKALD_DATA: server.env.SKALD_DATA,
      });
      expect({ args, code, stderr }).toEqual({ args, code: 0, stderr: '' });
      return stdout;
    };
    const folder = tempFolder({ 'fight.json': await run('export', battle.id), 'odds.json': odds });
    const file = join(folder, 'fight.json');

    expect(await run('replay', file)).toBe(await run('replay', battle.id));
    expect(await run('verify', battle.id)).toContain('Verified.');
    expect(await run('import', file, '--data', tempFolder())).toContain('Imported');
    expect(await run('odds', join(folder, 'odds.json'))).toMatch(/^100\.0% {2}Marked/);
    expect(await run('demo', 'tic-tac-toe')).toContain('Verified.');
  });
});

describe('content', () => {
  const check = async (files: Record<string, unknown>) =>
    JSON.parse((await skald(['content', 'check', tempFolder(files), '--json', '--ruleset', cards])).stdout);
  const countsOf = ({ rulesets }, id: string) => rulesets.find(({ ruleset }) => ruleset === id).counts;
  const wargames = JSON.parse(readFileSync(join(ROOT, 'config/wargame/rules.json'), 'utf8'));
  const troll = {
    monsters: [
      { id: 'troll', name: 'Troll', baseHealth: 8, baseAttack: 1, baseDefense: 1, baseExperienceValue: 1 },
    ],
  };

  it('belongs to the ruleset of its folder, whatever its name', async () => {
    const [plain, patched] = [
      await check({}),
      await check({ 'cards/rules.json': { rules: [{ id: 'two', worth: 2 }] }, 'cards/monsters.json': troll }),
    ];
    expect(patched.rulesets.slice(0, 2)).toEqual(plain.rulesets.slice(0, 2));
    expect(countsOf(patched, 'cards')).toEqual({ rules: 2 });
    expect(patched.warnings).toMatchObject([{ message: expect.stringContaining('not a content file') }]);
  });

  it("is still the shipped games' wherever it lies, with a warning if another could mean it", async () => {
    const [plain, loose] = [
      await check({}),
      await check({ 'rules.json': wargames, 'wargame/monsters.json': troll }),
    ];
    expect(countsOf(loose, 'tactics').monsters).toBe(countsOf(plain, 'tactics').monsters + 1);
    expect(countsOf(loose, 'cards')).toEqual({ rules: 1 });
    expect(loose).toMatchObject({
      ok: true,
      warnings: [{ message: expect.stringContaining('goes in the subfolder cards/') }],
    });
  });
});

describe('skald new', () => {
  it('writes over nothing, and refuses a name that cannot be an id', async () => {
    const folder = tempFolder({ 'taken/notes.txt': 'mine' });
    for (const [name, cause] of [
      ['taken', 'not an empty folder'],
      ['tactics', 'is taken'],
      ['3d', 'starting with a letter'],
    ]) {
      expect(await skald(['new', join(folder, name)])).toMatchObject({
        code: 1,
        stderr: expect.stringContaining(cause),
      });
    }
  });

  it('names the game after its folder, and takes another source of Skald', async () => {
    const folder = join(tempFolder(), 'Sky Raid');
    expect((await skaldProcess(['new', folder, '--skald', 'file:../$&"x'])).code).toBe(0);
    expect(JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'))).toMatchObject({
      name: 'sky-raid',
      dependencies: { skald: 'file:../$&"x' },
    });
  });
});

it('the default bot never loses tic-tac-toe in 200 seeded games against random play', async () => {
  const results = await runModule(`import { startBattle } from 'skald/engine';
    import game from ${JSON.stringify(TIC_TAC_TOE)};
    const results = { bot: 0, random: 0, draw: 0 };
    let word = 1;
    for (let seed = 0; seed < 200; seed++) {
      const teams = [{ id: 'bot', controller: 'bot' }, { id: 'random' }];
      const battle = startBattle(game, { seed: String(seed), setup: { teams: seed % 2 ? teams : teams.reverse() } });
      while (battle.state.status === 'active') {
        const moves = battle.actions().filter(({ type }) => type === 'mark');
        battle.send(moves[(word = (word * 48271) % 2147483647) % moves.length]);
      }
      results[battle.state.winner ?? 'draw'] += 1;
    }
    console.log(JSON.stringify(results));`);
  expect(results.random).toBe(0);
  expect(results.bot).toBeGreaterThan(170);
}, 180_000);

describeInBrowser("the viewer's plain view", () => {
  const cellsOn = (page) =>
    page.getByRole('region', { name: 'State' }).locator('[data-layout=square] > li').allTextContents();

  it('starts, plays, replays and verifies a game that has no board', async () => {
    await ticTacToe();
    const page = await openPage(server.url);
    await page.getByLabel('Ruleset').selectOption('tic-tac-toe');
    await button(page, 'New battle').click();
    await button(page, 'Start tic-tac-toe').click();
    await battleIdOf(page);

    for (const cell of [4, 0]) await command(page, () => button(page, `Mark: cell ${cell}`).click());
    expect(await cellsOn(page)).toEqual([...'o–––x––––']);
    await page.getByRole('list', { name: 'Log' }).getByText('o marks cell 0.').waitFor();

    await scrubTo(page, 3);
    expect(await cellsOn(page)).toEqual([...'––––x––––']);
    await button(page, 'Back to the present').click();
    await button(page, 'Concede for x').click();
    await command(page, () => button(page, 'Really concede for x').click());
    await page.getByText('Won by o in round 2').waitFor();
    await page.getByRole('tab', { name: 'Verify' }).click();
    // The page lacks these rules, so it must not claim more than it has checked.
    await page.getByRole('status').getByText('The rolls cannot be checked without its rules').waitFor();
    for (const name of ['Chain', 'Content', 'Seed', 'Signatures']) {
      await page.getByText(`${name}: passed`).waitFor();
    }
    await page.getByText('Store: passed').waitFor();
  });

  it("follows a battle for a spectator on a phone, and keeps its teams' names text", async () => {
    const teams = [{ id: '<img src=x onerror=alert(1)>' }, { id: 'o' }];
    const battle = await Battle.create(server, { ruleset: 'tic-tac-toe', setup: { teams } });
    const page = await openPage(`${server.url}/battles/${battle.id}#token=${battle.created.spectatorToken}`, {
      viewport: PHONE,
    });
    await showing(page, battle.created.version);

    await showing(page, (await ok(battle.send(mark(8)))).version);

    expect((await cellsOn(page))[8]).toBe(teams[0].id);
    expect(await page.getByRole('region', { name: 'Orders' }).count()).toBe(0);
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(PHONE.width);
  });
});
