import fc from 'fast-check';
import { ScriptedDice } from '../testing';
import { compileDice, meanOfDice, parseDice, rollDice, sidesRolled } from './dice-notation';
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
    ['', 'expected a number or dice such as 2d6 at character 1'],
    ['2d', 'at character 2'],
    ['2d6+', 'at character 4'],
    ['2d6 3', 'expected + or - at character 4'],
    ['1d6!', 'at character 4'],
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
    expect(roll).toEqual({ notation: '2d8-1d4+1', rolls: [5, 3, 2], total: 7 });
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
    const diceLike = fc.string({ unit: fc.constantFrom(...'0011226dD+- ') });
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
