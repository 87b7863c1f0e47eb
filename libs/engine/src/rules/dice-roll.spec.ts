import { ScriptedDice } from '../testing';
import { diceExpression, repeatedTerms } from './dice-expression';
import { compileDice } from './dice-notation';
import { diceRollSchema, rollDice } from './dice-roll';
import type { DiceRoll } from './dice-roll';
import { formatRoll, sidesRolled } from './recorded-roll';

type Script = Record<`d${number}`, number[]>;

function rolling(expression: Parameters<typeof rollDice>[1], script: Script): DiceRoll {
  const dice = new ScriptedDice(script);
  const roll = rollDice(dice, expression);
  dice.expectAllRolled();
  expect(diceRollSchema.parse(roll)).toEqual(roll);
  return roll;
}

describe('rolling dice', () => {
  it.each<[string, Script, string]>([
    ['7', {}, '7'],
    ['1d8+2', { d8: [6] }, '1d8+2 [6] = 8'],
    ['2d20kh1', { d20: [4, 17] }, '2d20kh1 [4 dropped, 17] = 17'],
    ['2d20kl1', { d20: [4, 17] }, '2d20kl1 [4, 17 dropped] = 4'],
    ['2d20kh1', { d20: [9, 9] }, '2d20kh1 [9, 9 dropped] = 9'],
    ['4d6dl1', { d6: [5, 3, 6, 1] }, '4d6dl1 [5, 3, 6, 1 dropped] = 14'],
    ['4d6dh1', { d6: [5, 3, 6, 1] }, '4d6dh1 [5, 3, 6 dropped, 1] = 9'],
    ['1d6!', { d6: [6, 2] }, '1d6! [6!, 2] = 8'],
    ['d%', { d100: [42] }, '1d100 [42] = 42'],
    ['1+2d6*2', { d6: [3, 4] }, '2d6*2+1 [3, 4] = 15'],
    ['1d6+1d6+2', { d6: [1, 2] }, '2d6+2 [1, 2] = 5'],
    ['1d6+1d8+1d6-1d6', { d6: [1, 2, 3], d8: [8] }, '2d6+1d8-1d6 [1, 2, 8, 3] = 8'],
    ['1d6+1d6!+1d6*2+1d6', { d6: [1, 6, 2, 3, 4] }, '2d6+1d6!+1d6*2 [1, 4, 6!, 2, 3] = 19'],
  ])('rolls %s with %j as %s', (text, script, line) => {
    expect(formatRoll(rolling(text, script))).toBe(line);
  });

  it('says which dice were dropped or exploded, and the sides of each', () => {
    const roll = rolling('2d4!-3d6kh1+1d8', { d4: [4, 4, 1, 2], d6: [2, 5, 1], d8: [8] });
    expect(roll).toStrictEqual({
      notation: '2d4!-3d6kh1+1d8',
      rolls: [4, 4, 1, 2, 2, 5, 1, 8],
      total: 14,
      exploded: [0, 1],
      dropped: [4, 6],
    });
    expect(sidesRolled(roll)).toEqual([4, 4, 4, 4, 6, 6, 6, 8]);
    expect(rolling('1d6!', { d6: [5] })).toStrictEqual({ notation: '1d6!', rolls: [5], total: 5 });
  });

  it('adds ten dice at most to each exploding term', () => {
    const roll = rollDice({ roll: (sides) => sides }, '3d6!+1d4!');
    expect(roll.total).toBe(13 * 6 + 11 * 4);
    expect(roll.exploded).toHaveLength(20);
    expect(sidesRolled(roll)).toEqual(roll.rolls);
  });

  it('repeats a kept or exploding term by listing it again', () => {
    const { terms } = compileDice('2d6+2d20kh1-1d4!+1d8*2');
    expect(diceExpression(repeatedTerms(terms, 2), 1).notation).toBe('4d6+2d20kh1+2d20kh1-1d4!-1d4!+2d8*2+1');
  });

  it('reads back a roll that passes the limits of content', () => {
    const many = diceExpression(repeatedTerms(compileDice('2d6kh1').terms, 200), 2_000_000);
    const roll = rollDice({ roll: () => 1 }, many);
    expect(sidesRolled(roll)).toHaveLength(400);
    expect(formatRoll(roll)).toMatch(/\+2000000 \[1, 1 dropped, .* = 2000200$/);
  });

  it('shows a roll with a notation that it does not know as it stands', () => {
    expect(formatRoll({ notation: '2dF', rolls: [1, -1], total: 0 })).toBe('2dF [1, -1] = 0');
  });
});
