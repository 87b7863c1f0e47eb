import fc from 'fast-check';
import { ScriptedDice } from '../testing';
import { meanOfDice } from './dice-mean';
import { compileDice, parseDice } from './dice-notation';
import { rollDice } from './dice-roll';
import { sidesRolled } from './recorded-roll';
import { Refusal } from './refusal';

describe('dice notation', () => {
  it.each([
    ['2d6+3', '2d6+3', 10],
    ['d20', '1d20', 10.5],
    ['1d8 + 1d4 - 1', '1d8+1d4-1', 6],
    ['1d20+-5', '1d20-5', 5.5],
    ['1d20 - -5', '1d20+5', 15.5],
    ['4D6', '4d6', 14],
    ['7', '7', 7],
    ['0', '0', 0],
    [' 3 - 1d4 ', '-1d4+3', 0.5],
    ['100d1000', '100d1000', 50_050],
  ])('reads %s as %s', (text, notation, mean) => {
    expect(compileDice(text).notation).toBe(notation);
    expect(meanOfDice(compileDice(text))).toBe(mean);
  });

  it.each([
    ['2D20KH1', '2d20kh1'],
    ['2d20kl', '2d20kl1'],
    ['4d6k3', '4d6kh3'],
    ['4d6 dl1 + 2', '4d6dl1+2'],
    ['4d6dh1', '4d6dh1'],
    ['2d20kh2', '2d20'],
    ['d6!', '1d6!'],
    ['d%', '1d100'],
    ['2D%kl1', '2d100kl1'],
    ['1 + 2d6 × 2', '2d6*2+1'],
    ['2*1d6!*3', '1d6!*6'],
    ['2d6*1', '2d6'],
    ['1d4-3*2', '1d4-6'],
    ['1d8 \u2212 1d4 \u2013 1', '1d8-1d4-1'],
  ])('spells %s as %s, which reads back the same', (text, notation) => {
    expect(compileDice(text).notation).toBe(notation);
    expect(compileDice(notation)).toStrictEqual(compileDice(text));
  });

  it.each([
    ['', 'expected a number or dice such as 2d6 at character 1'],
    ['2d', 'at character 2'],
    ['2d6+', 'at character 4'],
    ['2d6 3', 'expected + or - at character 4'],
    ['1d6?', 'at character 4'],
    ['2d20kh0', 'keeps at least 1 die'],
    ['2d20kl3', 'cannot keep more dice than it rolls'],
    ['4d6dl0', 'drop at least 1 die'],
    ['4d6dh4', 'drops fewer dice than it rolls'],
    ['1d1!', 'would always explode'],
    ['4d6!kh3', 'only one of kh, kl, dh, dl and !'],
    ['4d6dl1dh1', 'only one of'],
    ['1d6!!', 'only one of'],
    ['3!', 'at character 2'],
    ['2d6*0', 'multiplied by 1 to 1000'],
    ['2d6*100*11', 'multiplied by 1 to 1000'],
    ['2d6*', 'a whole number to multiply by, after character 4'],
    ['2d6 * 12d4', 'a whole number to multiply by, after character 5'],
    ['2d6*-1', 'a whole number to multiply by'],
    ['2d6*1.5', 'at character 6'],
    ['2000*2000', 'the modifier is at most'],
    [`0*${'9'.repeat(400)}`, 'the modifier is at most'],
    ['1.5d6', 'at character 2'],
    ['0d6', 'at least 1 die'],
    ['1d0', '1 to 1000 sides'],
    ['1d1001', '1 to 1000 sides'],
    ['60d6+41d6', 'at most 100 dice'],
    [`${'9'.repeat(400)}d6`, 'at most 100 dice'],
    ['9'.repeat(400), 'the modifier is at most'],
    ['1+'.repeat(600) + '1', 'at most 1000 characters'],
  ])('refuses "%s", saying why', (text, cause) => {
    expect(parseDice(text)).toEqual(new Refusal('bad-dice', expect.stringContaining(cause)));
  });

  it('records each die of a roll', () => {
    const roll = rollDice(new ScriptedDice({ d8: [5, 3], d4: [2] }), compileDice('2d8-1d4+1'));
    expect(roll).toStrictEqual({ notation: '2d8-1d4+1', rolls: [5, 3, 2], total: 7 });
    expect(sidesRolled(roll)).toEqual([8, 8, 4]);
  });

  it('gives any sum of terms its arithmetic value, however it is spaced and signed', () => {
    const term = fc.record({
      sign: fc.constantFrom(['+', 1], ['-', -1], [' + ', 1], [' - ', -1], ['+-', -1], ['- -', 1]),
      count: fc.integer({ min: 1, max: 10 }),
      sides: fc.option(fc.integer({ min: 1, max: 1000 })),
      letter: fc.constantFrom('d', 'D'),
    });
    fc.assert(
      fc.property(fc.array(term, { minLength: 1, maxLength: 10 }), (terms) => {
        const text = terms
          .map(({ sign, count, sides, letter }) => `${sign[0]}${count}${sides ? letter + sides : ''}`)
          .join('');
        const highest = terms.reduce(
          (sum, { sign, count, sides }) => sum + Number(sign[1]) * count * (sides ?? 1),
          0,
        );
        expect(rollDice({ roll: (sides) => sides }, compileDice(text)).total).toBe(highest);
      }),
    );
  });

  it('refuses any text, or reads it within the limits to a notation that reads the same', () => {
    const diceLike = fc.string({ unit: fc.constantFrom(...'0011226dD+- !*%', '3d6', 'kh', 'dl') });
    fc.assert(
      fc.property(fc.oneof(diceLike, fc.string({ unit: 'binary' })), (text) => {
        const parsed = parseDice(text);
        if (parsed instanceof Refusal) return expect(parsed.detail).toContain('is not dice');
        expect(rollDice({ roll: () => 1 }, parsed).rolls.length).toBeLessThanOrEqual(100);
        expect(parseDice(parsed.notation)).toEqual(parsed);
      }),
      { numRuns: 3000 },
    );
  });
});

it.each([
  ['1d6—3', '1d6-3'],
  ['2d6 x 2', '2d6*2'],
])('%s, as print has it, reads as %s', (printed, plain) => {
  expect(parseDice(printed)).toEqual(parseDice(plain));
});
