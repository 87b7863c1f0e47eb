import { shipped } from '../testing/skirmish';
import { importArmy } from './import-army';

const read = (input) => importArmy(input, shipped.compiled);
const threeWith = (rules) => read(`Wardens [3] Q4+ D4+ | 90pts | ${rules}`);
const rulesOf = (imported) => imported.army.units[0].rules;

describe('a line that counts its rules', () => {
  it('gives one model what has neither count nor rating, and says so', () => {
    const imported = threeWith('Stealth, Tough(3), 3x Fast, Horn(Fear(1)), Spawn(Leeches [5])');
    expect(rulesOf(imported)).toEqual(['1x Stealth', 'Tough(3)', 'Fast', '1x Fear(1)', 'Spawn(Leeches [5])']);
    expect(imported.warnings).toEqual([
      "Wardens: Stealth is read as one model's, since the line counts its rules; for all, write 3x Stealth",
      expect.stringContaining("Horn is read as one model's"),
    ]);
  });

  it.each(['2x Shielded', '1x Horn(Fear(1))', '3x Cloak(Stealth)', '3x Sling (12", A1)'])(
    'is not one with only %s',
    (entry) => {
      const imported = threeWith(`Fast, ${entry}`);
      expect([rulesOf(imported)[0], imported.warnings]).toEqual(['Fast', []]);
    },
  );

  it('is never that of a single model', () => {
    const imported = read('Reeve [1] Q4+ D4+ | 30pts | 1x Fast, Stealth');
    expect([rulesOf(imported), imported.warnings]).toEqual([['Fast', 'Stealth'], []]);
  });
});

describe('an item', () => {
  it.each([
    ['Creel(Spawn(Leeches [5]))', ['Spawn(Leeches [5])']],
    ['2x Creel(Fast, Spawn(Leeches [5]), Fear(1))', ['2x Fast', '2x Spawn(Leeches [5])', '2x Fear(1)']],
    ['Cart(Creel(Split(Eels [2])))', ['Split(Eels [2])']],
    ['Cart(2x Shielded, Fast)', ['2x Shielded', 'Fast']],
  ])('%s is opened', (entry, rules) => {
    expect(rulesOf(threeWith(entry))).toEqual(rules);
  });

  it.each(['Split(Eels [10])', 'Spawn(Eels (Young) [3])', 'Spawn(Ode, the Eel [1])'])(
    'is not what %s is',
    (rule) => {
      expect(rulesOf(threeWith(rule))).toEqual([rule]);
    },
  );
});

describe('a list from a chat', () => {
  const LINES = [
    '++ Weir Watch [GF 120pts] [1 Unit] ++',
    'Reeve [1] Q3+ D4+ | 30pts | Hero',
    '| Joined to:',
    'Wardens [3] Q4+ D4+ | 90pts | Fast',
    '3x Sling (12", A1), 2x Gaff (A2)',
  ];
  const clean = read(LINES.join('\n'));

  it.each([
    '- ',
    '  * ',
    '+ ',
    '•',
    '◦\t',
    '– ',
    '12. ',
    '3) ',
    'a) ',
    '> ',
    '>>> ',
    '> - ',
    '## ',
    '- [x] ',
    '🔹 ',
  ])('reads the same with %j before each line', (bullet) => {
    expect(read(LINES.map((line) => bullet + line).join('\n'))).toEqual(clean);
  });

  it.each(['**', '*', '***', '_', '__', '`', '**`'])(
    'reads the same with %s round words or lines',
    (mark) => {
      const marked = (text) => `${mark}${text}${[...mark].reverse().join('')}`;
      expect(read(LINES.map(marked).join('\n'))).toEqual(clean);
      expect(read(LINES.join('\n').replace(/Weir Watch|Wardens|Fast|3x|Gaff|90pts/g, marked))).toEqual(clean);
    },
  );

  it('reads the same with escapes, dividers and a quoted fence', () => {
    const escaped = LINES.map((line) => line.replace(/[[\]+|]/g, '\\$&'));
    expect(read(['> ```text', ...escaped, '---', '* * *', '> ```'].join('\n'))).toEqual(clean);
  });

  it.each(['Mk_2 Wardens', '#1 Company', '7th Wardens', 'A. Reeve', 'Wardens - Left'])(
    'keeps the name %s',
    (name) => {
      expect(read(`- ${name} [1] Q4+ D4+ | 5pts |`).army.units[0].name).toBe(name);
    },
  );

  it('refuses what is struck out, which may or may not be meant', () => {
    expect(read('~~Reeve [1] Q4+ D4+ | 5pts |~~\nGaff (A1)').problems).toEqual([
      { line: 1, message: expect.stringContaining('struck out') },
    ]);
  });
});

describe('a header', () => {
  const UNITS = 'Reeve [1] Q3+ D4+ | 200pts | Hero\n| Joined to:\n2x Wardens [3] Q4+ D4+ | 500pts |';
  const warningsUnder = (totals) => read(`++ Weir Watch ${totals} ++\n${UNITS}`).warnings;

  it.each(['', '[GF 1200pts] [2 Units]', '[AOF 1,200 pts]', '[1200pts] [1 Unit]'])(
    '%j gives no warning',
    (totals) => {
      expect(warningsUnder(totals)).toEqual([]);
    },
  );

  it('shows that a list was cut short', () => {
    expect(warningsUnder('[GF 1500pts] [3 Units]')).toEqual([
      'the list gives its total as 1500 points, but its units come to 1200',
      'the header gives 3 units, but the list has 2; it may have been cut short',
    ]);
  });
});
