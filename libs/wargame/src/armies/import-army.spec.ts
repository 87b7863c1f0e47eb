import fc from 'fast-check';
import { shipped } from '../testing/skirmish';
import { freshFighter } from '../units/fighter';
import { InvalidArmy } from './army-problem';
import { importArmy, importedArmySchema } from './import-army';

const read = (input) => importArmy(input, shipped.compiled);
const woundsOf = (unit) =>
  freshFighter(unit, shipped.compiled.rulebook, undefined).models.map(({ maxWounds }) => maxWounds);

const LIST = `++ Salt Company (v1) [GF 455pts] [3 Units] ++

Zoé, the Half-Blind [1] Q3+ D4+ | 55pts | Hero, Tough(3), 1x War-Horn(Fear(1), Tough(+3))
Sword (A2, Impact(+3))
| Joined to:
Salt-Pan Guard [4] Q4+ D5+ | 100pts | 4x Hit & Run, 2x Shielded, Tide Step(2)
3x Long-Gun (24", A1, AP(1)), Long-Gun (30", A2), 4x Hook, Barbed (A1)

2x Mules [2] Q6+ D6+ | 150pts |
`;

const rule = (name, rating?) => ({ name, rating });
const weapon = (name, count, range, attacks, ...specialRules) => ({
  type: 'ArmyBookWeapon',
  name,
  count,
  range,
  attacks,
  specialRules,
});
const row = (selectionId, more = {}) => ({
  id: 'guard',
  selectionId,
  name: 'Salt-Pan Guard',
  size: 2,
  quality: 4,
  defense: 5,
  cost: 50,
  combined: false,
  joinToUnit: null,
  rules: [rule('Tough', '3')],
  weapons: [weapon('Old Gun', 2, 12, 1)],
  loadout: [weapon('Gun', 2, 24, '1', rule('AP', 1))],
  selectedUpgrades: [],
  ...more,
});
const FORGE = {
  name: 'Salt Company',
  listPoints: 165,
  specialRules: [rule('Glossary Entry')],
  units: [
    row('a', {
      combined: true,
      selectedUpgrades: [
        {
          option: {
            cost: 99,
            costs: [
              { unitId: 'other', cost: 1 },
              { unitId: 'guard', cost: 10 },
            ],
          },
        },
      ],
    }),
    row('b', { combined: true, joinToUnit: 'a', selectedUpgrades: [{ option: { cost: 5 } }] }),
    row('c', {
      name: 'Zoé',
      size: 1,
      joinToUnit: 'b',
      rules: [rule('Hero'), rule('Tough', 3)],
      loadout: [
        {
          type: 'ArmyBookItem',
          name: 'Mount',
          count: 1,
          content: [rule('Tough', 3), weapon('Hooves', undefined, null, 2)],
        },
      ],
    }),
  ],
};

describe('list text', () => {
  it('gives units, heroes, counts, items and names as they are written', () => {
    const imported = importedArmySchema.parse(read(LIST));
    expect(imported).toMatchObject({
      points: 455,
      unitCount: 3,
      modelCount: 9,
      unknownRules: ['Tide Step'],
      warnings: [],
    });
    expect(imported.army.name).toBe('Salt Company (v1)');
    expect(imported.army.units[0]).toEqual({
      name: 'Salt-Pan Guard',
      size: 4,
      quality: 4,
      defense: 5,
      points: 100,
      rules: ['Hit & Run', '2x Shielded', 'Tide Step(2)'],
      weapons: [
        { name: 'Long-Gun', count: 3, range: 24, attacks: 1, rules: ['AP(1)'] },
        { name: 'Long-Gun', range: 30, attacks: 2 },
        { name: 'Hook, Barbed', count: 4, attacks: 1 },
      ],
      heroes: [
        {
          name: 'Zoé, the Half-Blind',
          size: 1,
          quality: 3,
          defense: 4,
          points: 55,
          rules: ['Hero', 'Tough(3)', 'Fear(1)', 'Tough(3)'],
          weapons: [{ name: 'Sword', attacks: 2, rules: ['Impact(3)'] }],
        },
      ],
    });
  });

  it('adds Tough from two sources on one model', () => {
    expect(woundsOf(read(LIST).army.units[0])).toEqual([1, 1, 1, 1, 6]);
  });

  it.each([
    ['CRLF and a byte-order mark', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
    ['curly quotes', (text) => text.replaceAll('"', '”')],
    ['non-breaking spaces', (text) => text.replaceAll(' ', '\u00a0')],
    ['blank lines and indents', (text) => text.replaceAll('\n', ' \n\n\t')],
    ['decomposed accents', (text) => text.normalize('NFD')],
    ['a code fence', (text) => `\`\`\`\n${text}\`\`\``],
  ])('reads the same with %s', (_, paste) => {
    expect(read(paste(LIST))).toEqual(read(LIST));
  });

  it('reports every line that it cannot read, with what was expected', () => {
    const lines = [
      'A [2] Q4+ | 10pts |',
      'Gun (24", A1)',
      'B [2] Q4+ D4+ | ten |',
      'C [2] Q9+ D4+ | 10pts |',
      'Gun (24")',
      'D [1] Q4+ D4+ | 1pts | Tough(3',
      'E [1] Q4+ D4+ | 1pts |',
      'Gun (24", A1000)',
    ];
    expect(read(lines.join('\n')).problems).toEqual([
      { line: 1, message: expect.stringContaining('expected a unit such as') },
      { line: 3, message: expect.stringContaining('expected points') },
      { line: 4, message: 'quality must be at most 6, not 9' },
      { line: 5, message: expect.stringContaining('its attacks') },
      { line: 6, message: expect.stringContaining('a closing )') },
      { line: 8, message: 'attacks must be at most 100, not 1000' },
    ]);
  });

  it.each([
    ['', /has none/],
    ['A [1] Q4+ D4+ | 1pts | Horn(Fear(1)) Fast', /expected a comma after/],
    ['A [1] Q4+ D4+ | 1pts | Hero\n| Joined to:', /line 2: expected a unit after/],
    ['A [1] Q4+ D4+ | 1pts |\n| Joined to:\nB [1] Q4+ D4+ | 1pts |', /line 1: cannot join B/],
    ['Gun (24", A1)', /belong to no unit/],
    ['60x A [1] Q4+ D4+ | 1pts |\n60x B [1] Q4+ D4+ | 1pts |', /at most 100/],
  ])('refuses %j', (text, detail) => {
    expect(read(text).detail).toMatch(detail);
  });

  it('matches names whole, and warns of a missing rating', () => {
    const { unknownRules, warnings } = read(
      'A [1] Q4+ D4+ | 1pts | point blank-SURGE, Tidal Surge, constructor, Tough',
    );
    expect(unknownRules).toEqual(['Tidal Surge', 'constructor']);
    expect(warnings).toEqual(['A: Tough has no rating, and counts as 1']);
  });
});

describe("Army Forge's JSON", () => {
  it('makes one unit of a combined pair and its hero, from the loadout and at the cost for that unit', () => {
    const imported = read(FORGE);
    expect(imported).toMatchObject({
      points: 165,
      unitCount: 1,
      modelCount: 5,
      unknownRules: [],
      warnings: [],
    });
    const [unit] = imported.army.units;
    expect(unit.weapons).toEqual([{ name: 'Gun', count: 4, range: 24, attacks: 1, rules: ['AP(1)'] }]);
    expect(unit.heroes[0].weapons).toEqual([{ name: 'Hooves', attacks: 2 }]);
    expect(woundsOf(unit)).toEqual([3, 3, 3, 3, 6]);
  });

  it('gives an item to part of a unit', () => {
    const loadout = [{ type: 'ArmyBookItem', name: 'Plate', count: 1, content: [rule('Tough', 3)] }];
    expect(woundsOf(read({ units: [row('a', { loadout })] }).army.units[0])).toEqual([6, 3]);
  });

  it('reads the same as text, with comments and trailing commas', () => {
    expect(read(`\ufeff// mine\n${JSON.stringify(FORGE, null, 1).replace(/\n}$/, ',/* end */}')}`)).toEqual(
      read(FORGE),
    );
  });

  it('reads the same inside a code fence, and with a rule spelt another way in one half', () => {
    const fenced = ['```json', JSON.stringify(FORGE), '```'].join('\r\n');
    expect(read(fenced)).toEqual(read(FORGE));
    const units = FORGE.units.with(1, { ...FORGE.units[1], rules: [rule('ＴＯＵＧＨ', 3)] });
    expect(read({ ...FORGE, units })).toEqual(read(FORGE));
  });

  it('warns when the points do not add up', () => {
    expect(read({ ...FORGE, listPoints: 200 }).warnings).toEqual([expect.stringContaining('200')]);
  });

  it.each([
    [{ list: { units: [] }, armyId: 'x', saveVersion: 3 }, /save file.*Share as Text/],
    [{ units: [row('a', { joinToUnit: 'z' })] }, /^units\[0\].joinToUnit must be the selectionId/],
    [{ units: [row('a', { joinToUnit: 'b' }), row('b', { joinToUnit: 'a' })] }, /circle/],
    [{ units: [row('a'), row('b', { quality: 'good' })] }, /^units\[1\].quality must be/],
    [{ units: [row('a'), row('b', { size: 101 })] }, /^units\[1\].size must be at most 100/],
    ['{\n"units": [\n{"name": }\n]}', /^line 3: expected a value/],
    ['{\n"units": [', /^line 2: a closing \] is missing/],
  ])('says what is wrong with %j', (input, detail) => {
    expect(read(input).detail).toMatch(detail);
  });
});

describe('any input', () => {
  function expectArmyOrProblems(input) {
    const imported = read(input);
    if (imported instanceof InvalidArmy) expect(imported.problems.length).toBeGreaterThan(0);
    else expect(read(JSON.stringify(importedArmySchema.parse(imported).army)).army).toEqual(imported.army);
  }

  it('is an army that reads back as itself, or a list of problems, however text is mangled', () => {
    const junk = fc.oneof(
      fc.constantFrom(...'()[]{}|,"\n x+0-9\0\ud800', '', '99999999999999999999', '| Joined to:\n'),
      fc.string({ unit: 'binary', maxLength: 3 }),
    );
    const edits = fc.array(fc.tuple(fc.nat(2000), fc.nat(6), junk), { minLength: 1, maxLength: 4 });
    fc.assert(
      fc.property(fc.constantFrom(LIST, JSON.stringify(FORGE)), edits, (clean, changes) => {
        expectArmyOrProblems(
          changes.reduce(
            (text, [at, cut, put]) =>
              text.slice(0, at % text.length) + put + text.slice((at % text.length) + cut),
            clean,
          ),
        );
      }),
      { numRuns: 800 },
    );
  });

  it('is so whatever value stands in any field of the JSON', () => {
    const values = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constantFrom(-1, 0, 1e9, '', 'a', null));
    fc.assert(
      fc.property(fc.constantFrom(FORGE, read(LIST).army), fc.nat(150), values, (clean, field, value) => {
        let seen = 0;
        expectArmyOrProblems(JSON.stringify(clean, (_, own) => (seen++ === field ? value : own)));
      }),
      { numRuns: 500 },
    );
  });
});

describe('brackets that hold no number', () => {
  const unitWith = (rules) => read(`Guard [1] Q4+ D4+ | 10pts | ${rules}`);

  it.each(['Tough(D3)', 'Tough()', 'Caster(X)', 'Teleport()'])(
    'leave %s whole, as an unknown rule',
    (rule) => {
      expect(unitWith(rule)).toMatchObject({ army: { units: [{ rules: [rule] }] }, unknownRules: [rule] });
    },
  );

  it("get a warning when they make an item of a rule's name", () => {
    expect(unitWith('Regeneration(Bane), Horn(Fearless)')).toMatchObject({
      army: { units: [{ rules: ['Bane', 'Fearless'] }] },
      warnings: ['Regeneration(…) is read as an item, which gives only the rules in its brackets'],
    });
  });
});
