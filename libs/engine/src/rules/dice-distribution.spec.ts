import { everyOutcome } from '../define/odds';
import { distributionOf } from './dice-distribution';
import { meanOfDice } from './dice-mean';
import { compileDice } from './dice-notation';
import { rollDice } from './dice-roll';
import { Refusal } from './refusal';

/** Rolls the dice in every way that they can fall, as the odds of a game's own commands do. */
function enumerated(text: string): [number, number][] {
  const odds = everyOutcome((dice) => [{ type: 'Rolled', data: { total: rollDice(dice, text).total } }]);
  if (odds instanceof Refusal) throw new Error(odds.detail);
  return odds.outcomes
    .map(({ chance, events }): [number, number] => [(events[0]?.data as { total: number }).total, chance])
    .sort(([a], [b]) => a - b);
}

describe('the distribution of dice', () => {
  it.each([
    '7',
    '2d6-1d4+3',
    '2d20kh1',
    '2d20kl1',
    '4d6dl1',
    '4d6dh1',
    '5d4kh2',
    '3d1kl2',
    '1d6!',
    '2d4!',
    '3d3!',
    '4d2!',
    'd%',
    '2d6*2',
    '1d4-3d4kh2',
    '1d4-1d3!',
    '1d6*1000-2d4kl1*3+1d2!*2+1',
    '1d4*2-1d4*2',
  ])('of %s is that of rolling it in every way', (text) => {
    const expected = enumerated(text);
    const found = distributionOf(compileDice(text));
    expect(found.map(({ value }) => value)).toEqual(expected.map(([value]) => value));
    expected.forEach(([, chance], i) => expect((found[i]?.probability ?? 0) / chance).toBeCloseTo(1, 10));
    const mean = expected.reduce((sum, [value, chance]) => sum + value * chance, 0);
    expect(meanOfDice(compileDice(text))).toBeCloseTo(mean, 9);
  });

  it.each(['100d20kh10', '40d10dh5', '100d1000kl1', '100d6!', '100d2!'])('of %s has its mean', (text) => {
    const found = distributionOf(compileDice(text));
    expect(found.reduce((sum, { probability }) => sum + probability, 0)).toBeCloseTo(1, 10);
    const mean = found.reduce((sum, { value, probability }) => sum + value * probability, 0);
    expect(meanOfDice(compileDice(text))).toBeCloseTo(mean, 8);
  });

  it('charges a plain die its sides for each total so far', () => {
    const spent: number[] = [];
    distributionOf(compileDice('2d6-1d4'), (additions) => spent.push(additions));
    expect(spent).toEqual([6, 36, 44]);
  });

  it.each(['100d1000', '100d1000dl1', '100d1000!', '1d1000*1000+1d1000*999+1d1000*7'])(
    'can be stopped early in %s',
    (text) => {
      let left = 1_000_000;
      const spend = (additions: number): void => {
        if ((left -= additions) < 0) throw new RangeError('too much');
      };
      expect(() => distributionOf(compileDice(text), spend)).toThrow('too much');
    },
  );
});
