import fc from 'fast-check';
import { opr, shipped } from '../testing/skirmish';
import { wargame } from '../wargame';
import { readArmyBook } from './army-book';
import { armyBookFileSchema } from './army-book-file';
import { InvalidArmy } from './army-problem';
import { importArmy, importedArmySchema } from './import-army';

const read = (input) => importArmy(input, shipped.compiled);

const template = (id, values) => ({
  id,
  parameters: Object.entries(values).map(([name, value]) => ({ name, value })),
});
const FOE = { 'friendly-enemy': 'enemy', target: 'unit', inRange: 'within 15"', numberText: 'one' };
const FRIEND = { ...FOE, 'friendly-enemy': 'friendly' };
const spell = (effect, aim: object = FOE, more = {}) => ({
  name: 'Salt Lash',
  threshold: 2,
  generation: { effect, assignment: template('9o9ZgMk8pLf5', aim) },
  ...more,
});
const hits = (more = {}) => template('QFjxWsOHTCSi', { numberDigit: '3', 'hits-wounds': 'hits', ...more });
const gift = (id) => (values) => template(id, { effectDuration: 'once (next time)', ...values });
const [unitRule, unitMark, weaponRule, weaponMark] = [
  'RWnJrrMKAUbg',
  '1yTPcanTyckX',
  'i1BVqztsr1V6',
  '54xO9EKTj-ix',
].map(gift);
const [toHit, toHitMark, range, rangeMark] = [
  'gqflE2vy38aQ',
  'YbOvC9oIIli9',
  '7w-FrWUjKqqG',
  'LixCCuyRq4-_',
].map(gift);
const [defense, morale, move, casting] = ['txtrnRX2fPJJ', 'nxIQS1UnUBL_', 'rz0b1dShgnvg', '4xqVFHJrq78d'].map(
  gift,
);
const AP = { name: 'AP', rating: 1 };
const FAST = { 'gets/loses/ignores': 'gets', unitRule: { name: 'Fast' } };
const LOSES = { 'gets/loses/ignores': 'loses' };

const WARDENS = {
  name: 'Wardens ',
  size: 4,
  quality: 4,
  defense: 5,
  cost: 80,
  rules: [{ name: 'Tough', rating: 3 }],
  weapons: [
    { name: 'Sling', count: 3, range: 12, attacks: 1, specialRules: [AP] },
    { name: 'Gaff', range: null, attacks: '2' },
  ],
  items: [
    {
      type: 'ArmyBookItem',
      name: 'Punt',
      count: 2,
      content: [{ name: 'Fast' }, { name: 'Pole', attacks: 1 }],
    },
  ],
  upgrades: ['boats'],
};
const book = (spells, units: object[] = [WARDENS]) => ({
  name: 'Weir Watch',
  background: 'They keep the locks.',
  units,
  upgradePackages: [{}],
  spells,
});
const BOOK = book(
  [spell(hits({ weaponRule1: AP })), spell(unitRule(FAST), FRIEND)],
  [WARDENS, { ...WARDENS, cost: 45 }],
);

/** Before any content has a say. */
const armyWith = (written) => readArmyBook(armyBookFileSchema.parse(book([written]))).army;

describe('a book', () => {
  it('is the list of its units with their default gear', () => {
    const imported = read(BOOK);
    expect(imported).toMatchObject({ army: { name: 'Weir Watch' }, points: 125, unitCount: 2, warnings: [] });
    expect(imported.army.units[0]).toEqual({
      name: 'Wardens',
      size: 4,
      quality: 4,
      defense: 5,
      points: 80,
      rules: ['Tough(3)', '2x Fast'],
      weapons: [
        { name: 'Sling', count: 3, range: 12, attacks: 1, rules: ['AP(1)'] },
        { name: 'Gaff', count: 4, attacks: 2 },
        { name: 'Pole', count: 2, attacks: 1 },
      ],
    });
    expect(read(JSON.stringify({ ...BOOK, upgradePackages: undefined }))).toEqual(imported);
  });

  it('gives its spells distinct ids', () => {
    const names = ['Sált Lash! ', 'Salt Lash', 'Salt Lash 2', '塩'];
    const { spells } = read(book(names.map((name) => spell(hits(), FOE, { name })))).army;
    expect(spells.map(({ id }) => id)).toEqual(['salt-lash', 'salt-lash-2', 'salt-lash-2-2', 'spell']);
  });

  it('starts a battle though a spell names an unknown rule, and takes no stand-ins', () => {
    const army = book([spell(unitRule({ unitRule: { name: 'Tide Step' } }), FRIEND)]);
    const teams = [
      { id: 'a', army },
      { id: 'b', army: JSON.stringify(BOOK) },
    ];
    const setup = wargame.prepare(wargame.schemas.setupRequest.parse({ teams }), shipped.compiled);
    expect(wargame.schemas.setup.parse(setup).teams[0].army).toMatchObject({
      spells: [],
      unplayedSpells: [{ name: 'Salt Lash', cause: 'no content defines Tide Step' }],
    });
    expect(read(army).warnings).toEqual(['the spell Salt Lash is left out: no content defines Tide Step']);
  });

  it("is alone in that: a native army's spell keeps its unknown rule", () => {
    const spells = [{ id: 'ebb', name: 'Ebb', range: 6, grants: 'Tide Step' }];
    expect(read({ ...read(BOOK).army, spells })).toMatchObject({
      army: { spells },
      unknownRules: ['Tide Step'],
    });
  });

  it.each([
    [book([], [WARDENS, { ...WARDENS, quality: 9 }]), /^units\[1\].quality must be at most 6/],
    [book([], [{ ...WARDENS, cost: -1 }]), /^units\[0\].cost must be at least 0/],
    [
      book([], [{ ...WARDENS, weapons: [{ name: 'Gaff', attacks: 0 }] }]),
      /^units\[0\] has a weapon whose attacks/,
    ],
    [book([], Array(101).fill(WARDENS)), /^units must have at most 100/],
    [book([{ threshold: 1 }]), /^spells\[0\].name is required/],
    [{ units: [{ name: 'Reeve', size: 1, quality: 4, defense: 4, cost: 5 }] }, /cost is not a known field/],
  ])('is refused with the place of fault %#', (input, detail) => {
    expect(read(input).detail).toMatch(detail);
  });

  it('is an army that reads back as itself, or a list of problems, whatever stands in any field', () => {
    const values = fc.oneof(
      fc.jsonValue({ maxDepth: 2 }),
      fc.constantFrom(-1, 0, 1e9, '', 'constructor', '\0\ud800', 'x'.repeat(400), null),
    );
    fc.assert(
      fc.property(fc.nat(170), values, (field, value) => {
        let seen = 0;
        const imported = read(JSON.stringify(BOOK, (_, own) => (seen++ === field ? value : own)));
        if (imported instanceof InvalidArmy) expect(imported.problems.length).toBeGreaterThan(0);
        else expect(read(importedArmySchema.parse(imported).army).army).toEqual(imported.army);
      }),
      { numRuns: 500 },
    );
  });
});

describe("a book's spell", () => {
  it.each(
    [
      [hits({ spellHitRoll: '' }), FOE, { hits: 6 }],
      [hits(), { ...FOE, numberText: 'up to three', inLoS: 'in line of sight' }, { hits: 6, targets: 3 }],
      [
        hits({ weaponRule1: AP }),
        { ...FOE, target: 'model' },
        { hits: 6, rules: ['AP(1)'], picksModel: true },
      ],
      [
        hits({ weaponRule2: { name: 'Surge' }, spellHitRoll: 'Roll them.' }),
        FOE,
        { hits: 6, rules: ['Surge'], rollsFaces: true },
      ],
      [unitRule(FAST), FRIEND, { grants: 'Fast' }],
      [unitRule({ unitRule: { name: 'Slow' } }), FOE, { hinders: 'Slow' }],
      [unitMark({ unitRule: { name: 'Furious' } }), FOE, { marks: 'Furious' }],
      [weaponRule({ weaponRule: AP, attackType: 'in melee' }), FRIEND, { grants: 'AP(1) in Melee' }],
      [
        weaponRule({ weaponRule: AP, attackType: 'when charging' }),
        FRIEND,
        { grants: 'AP(1) when Charging' },
      ],
      [
        weaponRule({ ...LOSES, weaponRule: AP, attackType: 'when shooting' }),
        FOE,
        { hinders: 'Loses AP(1) when Shooting' },
      ],
      [weaponMark({ weaponRule: { name: 'Bane' }, attackType: 'when attacking' }), FOE, { marks: 'Bane' }],
      [toHit({ rollModifier: '-1', attackType: 'when attacking' }), FOE, { hinders: '-1 to hit' }],
      [
        toHit({ rollModifier: '+1', attackType: 'when charging' }),
        FRIEND,
        { grants: '+1 to hit when Charging' },
      ],
      [toHitMark({ rollModifier: '+1', attackType: 'in melee' }), FOE, { marks: '+1 to hit in Melee' }],
      [range({ rangeModifier: '+6"' }), FRIEND, { grants: '+6" range' }],
      [rangeMark({ rangeModifier: '+6"' }), FOE, { marks: '+6" range' }],
      [defense({ rollModifier: '+1' }), FRIEND, { grants: '+1 to defend' }],
      [defense({ rollModifier: '-1' }), FOE, { hinders: '-1 to defend' }],
      [morale({ rollModifier: '+1' }), FRIEND, { grants: '+1 to morale' }],
      [morale({ rollModifier: '-1' }), FOE, { hinders: '-1 to morale' }],
      [move({ advanceSpeed: '+2"', rushSpeed: '+4"' }), FRIEND, { grants: '+2"/+4" move' }],
      [move({ advanceSpeed: '+1"', rushSpeed: '+2"' }), FRIEND, { grants: '+1"/+2" move' }],
      [move({ advanceSpeed: '-2"', rushSpeed: '-4"' }), FOE, { hinders: '-2"/-4" move' }],
    ].map(([effect, aim, expected]) => [expected, spell(effect, aim)]),
  )('becomes %j', (expected, written) => {
    expect(armyWith(written).spells).toEqual([
      { id: 'salt-lash', name: 'Salt Lash', cost: 2, range: 15, ...expected },
    ]);
    expect(importArmy(book([written]), opr.compiled).army.spells).toHaveLength(1);
  });

  it.each([
    ['Loses Bane in Melee', weaponRule({ ...LOSES, weaponRule: { name: 'Bane' }, attackType: 'in melee' })],
    ['-1 to hit when Charging', toHit({ rollModifier: '-1', attackType: 'when charging' })],
    ['+2 to morale', morale({ rollModifier: '+2' })],
    ['+3"/+4" move', move({ advanceSpeed: '+3"', rushSpeed: '+4"' })],
  ])('is left out when no rule goes by the name %s', (name, effect) => {
    expect(importArmy(book([spell(effect)]), opr.compiled).army).toMatchObject({
      spells: [],
      unplayedSpells: [{ name: 'Salt Lash', cause: expect.stringContaining(name) }],
    });
  });

  it('is played when its text agrees', () => {
    expect(armyWith(spell(hits(), FOE, { effect: 'A foe within 15" takes 6 hits.' })).spells).toHaveLength(1);
  });

  it.each([
    ['only as text', { name: 'Salt Lash', effect: 'It stings.' }],
    ['threshold must be', spell(hits(), FOE, { threshold: 0 })],
    ['unknown kind, "new"', spell(template('new', {}))],
    ['changes casting rolls', spell(casting({ rollModifier: '-3' }))],
    ['parameter "twice" is not known', spell(hits({ twice: 'yes' }))],
    ['parameter "except" is not known', spell(hits(), { ...FOE, except: 'heroes' })],
    ['"hits-wounds" is "wounds"', spell(hits({ 'hits-wounds': 'wounds' }))],
    ['hits must be at most 100', spell(hits({ numberDigit: '51' }))],
    ['"numberText" is "all"', spell(hits(), { ...FOE, numberText: 'all' })],
    ['hits friends', spell(hits(), FRIEND)],
    ['marks friends', spell(unitMark(FAST), FRIEND)],
    ['to one model', spell(unitRule(FAST), { ...FRIEND, target: 'model' })],
    ['is "loses"', spell(unitRule({ ...FAST, ...LOSES }))],
    ['"effectDuration" is "for good"', spell(unitRule({ ...FAST, effectDuration: 'for good' }))],
    ['lacks the parameter "attackType"', spell(weaponRule({ weaponRule: AP, attackType: '' }))],
    ['"rollModifier" is "double"', spell(morale({ rollModifier: 'double' }))],
    ['disagree about the range', spell(hits(), FOE, { effect: 'A foe within 9" takes 6 hits.' })],
    ['disagree about the number of hits', spell(hits(), FOE, { effect: 'A foe takes 3 hits.' })],
  ])('is left out with the cause: %s', (cause, written) => {
    expect(armyWith(written)).toMatchObject({
      spells: [],
      unplayedSpells: [{ name: 'Salt Lash', cause: expect.stringContaining(cause) }],
    });
  });
});
