import { z } from 'zod';
import { prepareEncounter } from '../local/encounter';
import { Refusal } from '../rules';
import type { ContentFormat, Ruleset } from '../rules';
import { duel, DUEL_SETUP } from '../testing/duel';
import { formatContentProblem } from './content-problem';
import { filesOf, loadContent, loadOverlay } from './load-content';

const beastSchema = z.strictObject({
  id: z.string(),
  tags: z.array(z.string()).default([]),
  fears: z.string().optional(),
  eats: z.string().optional(),
  needs: z.string().optional(),
});
type Beast = z.infer<typeof beastSchema>;

/** An unknown tag is kept in `fears`, left out of `eats`, and an error in `needs`. */
const contentFormat: ContentFormat<{ beasts: Beast[] }, Set<string>> = {
  version: 1,
  kinds: { beasts: { files: ['beasts.json'], idField: 'id', entry: beastSchema } },
  resolve({ beasts }, report) {
    const known = new Set(beasts.flatMap(({ tags }) => tags));
    const resolve = ({ eats, ...beast }: Beast): Beast => {
      const at = (field: string) => ({ kind: 'beasts', id: beast.id, path: [field] });
      const isKnown = (field: string, id: string, consequence: string) =>
        known.has(id) || report.warnUndefined(at(field), { noun: 'tag', id, known, consequence });
      if (beast.fears) isKnown('fears', beast.fears, 'it matches nobody');
      if (beast.needs && !known.has(beast.needs)) report.error(at('needs'), 'is not met');
      return eats && isKnown('eats', eats, 'it is left out') ? { ...beast, eats } : beast;
    };
    return { beasts: beasts.map(resolve) };
  },
  compile: ({ beasts }) => new Set(beasts.flatMap(({ tags }) => tags)),
};

const BEASTS = [
  { id: 'imp', tags: ['demon'] },
  { id: 'hare', tags: ['prey'] },
  { id: 'oak', tags: ['tree'] },
  { id: 'monk', fears: 'demon' },
  { id: 'wolf', eats: 'prey' },
  { id: 'owl', needs: 'tree' },
];
const SCENARIO = { id: 'hunt', name: 'Hunt', setup: DUEL_SETUP };
const game = {
  ...duel,
  contentFormat,
  content: { 'beasts.json': { beasts: BEASTS } },
  scenarios: [SCENARIO],
  prepare: (request: unknown, tags: Set<string>) =>
    tags.has('prey') ? request : new Refusal('no-prey', 'no prey'),
} as unknown as Ruleset;

const layer = (folder: string, beasts: object[]) => [
  {
    path: `${folder}/beasts.json`,
    body: `{"beasts": [\n${beasts.map((one) => JSON.stringify(one)).join(',\n')}]}`,
  },
];
const SHIPPED = layer('shipped', BEASTS);
const over = (...beasts: object[]) => loadContent(game, [SHIPPED, layer('mine', beasts)]);
const told = ({ problems }: ReturnType<typeof loadContent>) => problems.map(formatContentProblem);

describe('what an overlay does to the content under it', () => {
  it('is no problem when a reference only stops matching', () => {
    expect(told(over({ id: 'imp' }))).toEqual([]);
    expect(() =>
      prepareEncounter(game, { content: { 'beasts.json': { beasts: [{ id: 'imp' }] } } }),
    ).not.toThrow();
  });

  it('is told at the entry that causes it, when something is lost', () => {
    expect(told(over({ id: 'imp' }, { id: 'hare' }, { id: 'monk' }, { id: 'elk' }))).toEqual([
      'mine/beasts.json:3: warning: beasts[1] affects "wolf" among the beasts under it, whose eats then names the undefined tag "prey"; it is left out. Change this, or replace "wolf" too',
    ]);
    expect(told(over({ id: 'hare' }, { id: 'wolf' }))).toEqual([]);
    expect(told(over({ id: 'hare' }, { id: 'elk', tags: ['prey'] }))).toEqual([]);
  });

  it('stays an error if it is one', () => {
    expect(over({ id: 'imp' }, { id: 'oak' })).toMatchObject({
      content: undefined,
      problems: [{ severity: 'error', file: 'mine/beasts.json', path: 'beasts[1]' }],
    });
  });

  it('names only the file when there are too many entries to search', () => {
    const herd = Array.from({ length: 12_000 }, (_, i) => ({ id: `elk-${i}` }));
    expect(told(over({ id: 'hare' }, { id: 'imp' }, ...herd))).toEqual([
      expect.stringMatching(/^mine\/beasts.json:1: warning: this file, or one beside it, affects "wolf"/),
    ]);
  });

  it("leaves a game's own warnings, and the overlay's, where they are", () => {
    const flawed = layer('shipped', [{ id: 'monk', fears: 'ghost' }]);
    const own = expect.stringMatching(/^shipped\/beasts.json:2: warning: beasts\[0\].fears names/);
    const mine = expect.stringMatching(/^mine\/beasts.json:2: warning: beasts\[0\].fears names/);
    const nun = layer('mine', [{ id: 'nun', fears: 'ghost' }]);
    expect(told(loadContent(game, [flawed]))).toEqual([own]);
    expect(told(loadContent(game, [flawed, nun]))).toEqual([mine, own]);
    expect(told(loadOverlay(game, [flawed], nun))).toEqual([mine]);
  });

  it("is told of a server's folder too, but not what that folder caused", () => {
    const server = [SHIPPED, layer('server', [{ id: 'hare' }, { id: 'cat', eats: 'demon' }])];
    expect(told(loadOverlay(game, server, layer('upload', [{ id: 'imp' }])))).toEqual([
      expect.stringMatching(/^upload\/beasts.json:2: warning: beasts\[0\] affects "cat"/),
    ]);
  });

  it('names the entry that makes a scenario unplayable', () => {
    expect(over({ id: 'imp' }).scenarioProblem(SCENARIO)).toBeUndefined();
    expect(over({ id: 'imp' }, { id: 'hare' }, { id: 'wolf' }).scenarioProblem(SCENARIO)).toMatchObject({
      path: 'beasts[1]',
      message: 'makes the scenario "hunt" unplayable: no prey',
    });
  });
});

describe('content that stands alone', () => {
  const ELK = layer('mine', [{ id: 'elk', tags: ['prey'] }]);
  const withManifest = (body: string, path = 'skald-content.json') => [...ELK, { path, body }];
  const load = (body: string, path?: string) => loadContent(game, [SHIPPED, withManifest(body, path)]);

  it.each([
    ['{"standalone": true}', undefined],
    ['\ufeff// Ours\n{"$schema": "x", "Stand-Alone": " TRUE ",}', 'mine/Skald-Content.JSON'],
  ])('has nothing under it, given %j', (body, path) => {
    expect(load(body, path)).toMatchObject({
      content: { hash: loadContent(game, [ELK]).content!.hash },
      problems: [],
      firstLayer: 1,
    });
  });

  it('is laid over as usual when its manifest says so', () => {
    expect(load('{"standalone": false}').content!.definitions.beasts).toHaveLength(7);
  });

  it('can have more laid over it', () => {
    const layers = [SHIPPED, withManifest('{"standalone": true}')];
    expect(
      loadOverlay(game, layers, layer('more', [{ id: 'cat' }])).content!.definitions.beasts,
    ).toHaveLength(2);
  });

  it.each([
    ['{"standalon": true}', 'did you mean "standalone"'],
    ['{}', 'error: standalone is required'],
    ['{\n"standalone": "yes"}', ':2: error: standalone must be'],
    ['true', 'expected an object: { "standalone": true }'],
  ])('is refused with the manifest %j', (body, message) => {
    expect(load(body).content).toBeUndefined();
    expect(told(load(body)).join('\n')).toContain(message);
  });

  it('has one manifest', () => {
    const twice = filesOf({ 'a/skald-content.json': { standalone: true }, 'skald-content.json': {} });
    expect(told(loadContent(game, [SHIPPED, twice]))).toEqual([
      'skald-content.json:1: error: there is a manifest already, in a/skald-content.json',
    ]);
  });

  it("is played locally with a set-up, and without the game's scenarios", () => {
    const content = { 'skald-content.json': { standalone: true }, 'beasts.json': ELK[0].body };
    expect(prepareEncounter(game, { content, setup: DUEL_SETUP }).content.definitions.beasts).toHaveLength(1);
    for (const scenario of [undefined, 'hunt']) {
      expect(() => prepareEncounter(game, { content, scenario })).toThrow('give a set-up');
    }
  });
});
