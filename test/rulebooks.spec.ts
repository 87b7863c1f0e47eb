import { join } from 'node:path';
import { formatContentProblem, Rulesets } from '@skald/engine';
import type { PinnedContent, Rulebook } from '@skald/engine';
import { checkConformance } from '@skald/engine/entries/testing';
import { startBattle, verify } from '@skald/engine/entries/engine';
import { BattleFilterDto } from '@skald/server/battles/list/battle-filter';
import { withRulebookAsHash } from '@skald/server/battles/list/rulebook-filter';
import { readGameContent } from '@skald/server/offline';
import type { FolderSource } from '@skald/server/offline';
import { tactics } from '@skald/tactics/plugin';
import { wargame } from '@skald/wargame/plugin';
import { cleanUp, ROOT, tempFolder } from './support/skald';

afterAll(cleanUp);

const rules = (...ids: string[]) => ({
  rules: ids.map((id) => ({
    id,
    name: id,
    description: 'Moves further.',
    phases: ['movement'],
    effects: [{ step: 'move', affects: 'self', kind: 'modifier', value: 1 }],
  })),
});
const idsIn = ({ definitions }: PinnedContent) => definitions.rules.map(({ id }: { id: string }) => id);

/** The wargame's rules with very little content, so that each test can say all that a rulebook holds. */
const FIRST: Rulebook = { id: 'first', name: 'First', content: { 'rules.json': rules('booked') } };
const SMALL = { ...wargame, content: { 'rules.json': rules('usual') }, scenarios: [], rulebooks: [FIRST] };
const BOOKS = 'wargame/rulebooks';

function read(...sources: FolderSource[]) {
  const game = readGameContent(new Rulesets([SMALL]), sources);
  return {
    ...game,
    told: game.problems.map((problem) =>
      formatContentProblem(problem).replace(/^.*?\/(?=wargame|scenarios|rulebooks)/, ''),
    ),
    holding: {
      default: game.contents.has('wargame') && idsIn(game.contents.get('wargame')!),
      ...Object.fromEntries(
        game.rulebooks.all.map((one) => [one.id, one.load().content && idsIn(one.load().content!)]),
      ),
    },
  };
}

describe("a game's rulebook", () => {
  it('stands alone', () => {
    expect(read().holding).toEqual({ default: ['usual'], first: ['booked'] });
  });

  it('is not read until it is needed, or all is checked', () => {
    const broken = new Rulesets([{ ...SMALL, rulebooks: [{ ...FIRST, content: { 'rules.json': '{' } }] }]);
    const { problems, rulebooks } = readGameContent(broken, []);
    expect(problems).toEqual([]);
    expect(rulebooks.summariesOf('wargame')).toEqual([]);
    expect(() => rulebooks.contentOf('wargame', 'first')).toThrow(`${BOOKS}/first/rules.json:1: error`);
    expect(readGameContent(broken, [], { checksAll: true }).problems).toHaveLength(1);
  });

  it.each([
    [[{ ...FIRST, id: 'First Book' }], 'The id of the rulebook "First Book" must start with'],
    [[FIRST, FIRST], 'Two rulebooks have the id "first"'],
  ])('needs a good id of its own: %#', (rulebooks, message) => {
    expect(() => new Rulesets([{ ...SMALL, rulebooks }])).toThrow(message);
  });

  it('is the same under a copy of the shipped folder', () => {
    const shipped = new Rulesets([tactics, wargame]);
    const copied = readGameContent(shipped, [join(ROOT, 'config')]);
    expect(copied.problems).toEqual([]);
    expect(copied.rulebooks.summariesOf('wargame')).toEqual(
      readGameContent(shipped, []).rulebooks.summariesOf('wargame'),
    );
  });
});

describe("a folder's rulebooks", () => {
  it('lie over the shipped one with their id, another rulebook, the default content or nothing', () => {
    const { told, holding } = read(
      tempFolder({
        'wargame/rules.json': rules('loose'),
        [`${BOOKS}/first/rules.json`]: rules('mended'),
        [`${BOOKS}/a-third/skald-content.json`]: { over: 'Second' },
        [`${BOOKS}/a-third/rules.json`]: rules('newest'),
        [`${BOOKS}/Second/skald-content.json`]: { over: 'first' },
        [`${BOOKS}/Second/rules.json`]: rules('newer'),
        [`${BOOKS}/house/rules.json`]: rules('ours'),
        [`${BOOKS}/bare/skald-content.json`]: { standalone: true },
        [`${BOOKS}/bare/rules.json`]: rules('only'),
      }),
    );
    expect(told).toEqual([]);
    expect(holding).toEqual({
      default: ['loose', 'usual'],
      first: ['booked', 'mended'],
      second: ['booked', 'mended', 'newer'],
      'a-third': ['booked', 'mended', 'newer', 'newest'],
      house: ['loose', 'ours', 'usual'],
      bare: ['only'],
    });
  });

  it('are named by their manifests, or else as they were, or else by their ids', () => {
    const { rulebooks } = read(
      tempFolder({
        [`${BOOKS}/first/skald-content.json`]: { description: 'Mended.' },
        [`${BOOKS}/house/rules.json`]: rules('ours'),
        [`${BOOKS}/second/skald-content.json`]: { over: 'first', name: 'Second' },
      }),
    );
    expect(rulebooks.summariesOf('wargame')).toMatchObject([
      { id: 'first', name: 'First', description: 'Mended.' },
      { id: 'house', name: 'house', description: '' },
      { id: 'second', name: 'Second', description: '' },
    ]);
  });

  it("lie over an earlier folder's, unless their manifest says what they lie over", () => {
    const under = tempFolder({
      [`${BOOKS}/a/rules.json`]: rules('old'),
      [`${BOOKS}/b/rules.json`]: rules('old'),
    });
    const over = tempFolder({
      [`${BOOKS}/a/rules.json`]: rules('new'),
      [`${BOOKS}/b/rules.json`]: rules('new'),
      [`${BOOKS}/b/skald-content.json`]: { over: 'first' },
    });
    expect(read(under, over).holding).toMatchObject({ a: ['new', 'old', 'usual'], b: ['booked', 'new'] });
  });

  it("are untouched by the folder's own manifest", () => {
    const folder = tempFolder({ 'rules.json': rules('only'), 'skald-content.json': { standalone: true } });
    expect(read(folder).holding).toEqual({ default: ['only'], first: ['booked'] });
  });

  it.each<[Record<string, unknown>, ...string[]]>([
    [
      { [`${BOOKS}/a/skald-content.json`]: '{\n"over": "frist"}' },
      `${BOOKS}/a/skald-content.json:2: error: over is "frist", but there is no such rulebook for wargame, which has first, a`,
    ],
    [
      {
        [`${BOOKS}/a/skald-content.json`]: { over: 'b' },
        [`${BOOKS}/b/skald-content.json`]: '{"over": "a"}',
      },
      `${BOOKS}/b/skald-content.json:1: error: over goes round in a circle: b over a over b`,
    ],
    [
      { [`${BOOKS}/a/skald-content.json`]: '{"over": "first", "standalone": true}' },
      `${BOOKS}/a/skald-content.json:1: error: over cannot be given with standalone`,
    ],
    [
      { [`${BOOKS}/my book/rules.json`]: rules('a') },
      `${BOOKS}/my book:1: error: the folder's name is the rulebook's id, which must`,
    ],
    [{ [`${BOOKS}/rules.json`]: rules('a') }, `${BOOKS}/rules.json:1: error: this belongs to no rulebook`],
    [{ [`${BOOKS}/notes.txt`]: '' }, `${BOOKS}/notes.txt:1: warning: this is not a rulebook's folder`],
    [
      { [`${BOOKS}/a/rule.json`]: '' },
      `${BOOKS}/a/rule.json:1: warning: this is not a content file (did you mean "rules.json"?)`,
    ],
    [
      { 'rulebooks/a/rules.json': rules('a') },
      'rulebooks:1: warning: rulebooks go in the subfolder of their ruleset',
    ],
    [
      { 'wargame/skald-content.json': '{"over": "first"}' },
      "wargame/skald-content.json:1: error: over counts only in a rulebook's folder; put these files in",
    ],
    [
      {
        [`${BOOKS}/first/rules.json`]: '{\n"rules" []}',
        [`${BOOKS}/a/skald-content.json`]: { over: 'first' },
      },
      `${BOOKS}/first/rules.json:2: error: expected a colon`,
    ],
    [
      { 'scenarios/a.json': '{"id": "a", "name": "A", "ruleset": "wargame",\n"rulebook": "x", "setup": {}}' },
      'scenarios/a.json:2: error: rulebook is "x", but there is no such rulebook for wargame, which has first',
    ],
  ])('have each problem told once, in its place: %j', (files, ...told) => {
    expect(read(tempFolder(files)).told).toEqual(told.map((start) => expect.stringContaining(start)));
  });
});

describe('a folder that is tried on a rulebook', () => {
  it('changes that, and not the default content', () => {
    const path = tempFolder({ 'rules.json': rules('tried') });
    expect(read({ path, rulebook: 'FIRST' }).holding).toEqual({
      default: ['usual'],
      first: ['booked', 'tried'],
    });
    expect(() => read({ path, rulebook: 'last' })).toThrow(
      'there is no rulebook "last"; the loaded games have first (wargame)',
    );
  });
});

describe('a filter by rulebook', () => {
  const { rulebooks } = readGameContent(new Rulesets([SMALL, { ...tactics, rulebooks: [FIRST] }]), []);
  const filtering = (filter: object) => () =>
    withRulebookAsHash(Object.assign(new BattleFilterDto(), filter), rulebooks);

  it('needs a ruleset when several have that id', () => {
    expect(filtering({ rulebook: 'first' })).toThrow('ruleset is required, since several have');
    expect(filtering({ rulebook: 'first', ruleset: 'wargame' })().contentHash).toBe(
      rulebooks.contentOf('wargame', 'first').hash,
    );
  });
});

describe('local play', () => {
  const served = readGameContent(new Rulesets([wargame]), []);
  const hashOf = (battle: ReturnType<typeof startBattle>) => battle.export().events[0].data.contentHash;
  const [usual, opr] = [served.contents.get('wargame')!, served.rulebooks.contentOf('wargame', 'opr-3.5')];

  it('pins the same content as a server, in an export that needs no rulebook', () => {
    const battle = startBattle(wargame, { rulebook: 'opr-3.5' });
    expect([hashOf(battle), hashOf(startBattle(wargame))]).toEqual([opr.hash, usual.hash]);
    expect(verify({ ...wargame, rulebooks: [] }, battle.export()).ok).toBe(true);
  });

  it("takes a scenario's rulebook, and lays files over it", () => {
    const game = { ...wargame, scenarios: [{ ...wargame.scenarios![0], rulebook: 'opr-3.5' }] };
    expect(hashOf(startBattle(game))).toBe(opr.hash);
    const { content } = startBattle(game, { content: { 'rules.json': rules('ours') } }).export();
    expect(idsIn(content as PinnedContent)).toEqual(expect.arrayContaining(['ours', 'scurry']));
  });

  it('names the rulebooks that there are', () => {
    expect(() => checkConformance(wargame, { rulebook: 'opr' })).toThrow(
      'There is no rulebook "opr" for wargame, which has opr-3.5',
    );
  });
});
