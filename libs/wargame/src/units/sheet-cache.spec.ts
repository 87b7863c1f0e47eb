import { shipped } from '../testing/skirmish';
import { sheetOf } from './sheet-cache';

const { rulebook } = shipped.compiled;
const monks = { name: 'Monks', size: 2, quality: 4, defense: 4, rules: ['Devout'] };

describe("a unit's rules", () => {
  it('are compiled once for all copies of a state', () => {
    expect(sheetOf(structuredClone(monks), rulebook, ['Fast'], [])).toBe(
      sheetOf(monks, rulebook, ['Fast'], []),
    );
  });

  it('are compiled again for an equal unit of another faction', () => {
    const rulesIn = (faction) =>
      sheetOf(monks, rulebook, [faction], []).models[0].held.map(({ rule }) => rule.name);
    expect(['Fast', 'Slow'].map(rulesIn)).toEqual([
      ['Devout', 'Fast'],
      ['Devout', 'Slow'],
    ]);
  });
});
