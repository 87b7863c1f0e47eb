import { hasWords, rowsOf, wordsOf } from './rows';

it('gives a run of concealed events one row, which ends at the head', () => {
  const events = ['BattleStarted', 'Concealed', 'Concealed', 'Healed', 'Concealed', 'Concealed'].map(
    (type) => ({ type }),
  );
  expect(rowsOf(events, 5)).toEqual([
    { first: 1, last: 1 },
    { first: 2, last: 3 },
    { first: 4, last: 4 },
    { first: 5, last: 5 },
  ]);
});

it('finds a line by all of the words, in any case and order, or by a phrase in quotes', () => {
  const finds = (search: string) => hasWords('Goblin takes 2 fire damage at (3, 4).', wordsOf(search));
  expect(['FIRE  goblin', 'goblin 2', '(3,', '"2 fire"'].map(finds)).not.toContain(false);
  expect(['goblin ice', '"goblin 2"', '.*'].map(finds)).not.toContain(true);
});
