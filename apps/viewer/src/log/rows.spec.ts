import { rowsOf } from './rows';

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
