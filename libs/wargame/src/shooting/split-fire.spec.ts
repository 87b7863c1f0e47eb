import { granted, itUnderOpr } from '../testing/opr';
import { at, gun, SHOOT, skirmish } from '../testing/skirmish';
import type { Troop } from '../testing/skirmish';

const CANNON = { ...gun(), name: 'Cannon' };
const SPLIT = { ...SHOOT, split: { targetId: 'blue-2', weapons: ['Cannon'] } };
const facingTwo = (red: Troop = {}, second: Troop = {}) =>
  skirmish({ red: { weapons: [gun(), CANNON], ...red }, blue: [{ size: 2 }, { size: 2, ...second }] });

itUnderOpr(
  'fires the named weapons at the second target and the rest at the first, before either tests',
  () => {
    const outcome = facingTwo().play(SPLIT, [4, 1, 4, 1, 4, 3]);
    expect(outcome.all('AttackDeclared')).toMatchObject([
      { targetId: 'blue', weapons: ['Gun'] },
      { targetId: 'blue-2', weapons: ['Cannon'] },
    ]);
    expect(outcome.all('UnitShaken')).toEqual([{ unitId: 'blue-2' }]);
  },
);

itUnderOpr('needs two targets, and a weapon for each', () => {
  const tries = [
    { ...SHOOT, split: { targetId: 'blue', weapons: ['Cannon'] } },
    { ...SHOOT, split: { targetId: 'blue-2', weapons: ['Gun', 'Cannon'] } },
    { ...SPLIT, weapons: ['Gun', 'Cannon'] },
  ];
  for (const command of tries) expect(facingTwo().refusalOf(command)).toBe('cannot-split');
});

itUnderOpr('judges range and sight for each target, and the first may hide the second', () => {
  expect(facingTwo({}, { at: at(60, 22) }).refusalOf(SPLIT)).toBe('out-of-range');
  expect(facingTwo({}, { at: at(30, 26) }).refusalOf(SPLIT)).toBe('no-line-of-sight');
});

itUnderOpr('gives both shots a bonus that lasts for one attack', () => {
  const outcome = granted(facingTwo(), 'red', 'Precise').play(SPLIT, [3, 6, 3, 6]);
  expect([outcome.hits, outcome.all('GiftSpent').length]).toEqual([2, 1]);
});

itUnderOpr('rolls one die for the whole attack, and records it once', () => {
  const outcome = facingTwo({ rules: ['Unpredictable'] }).play(SPLIT, [4, 3, 6, 3, 6]);
  expect(outcome.hits).toBe(2);
  expect(outcome.all('AttackDeclared').map(({ roll }) => roll)).toEqual([4, undefined]);
});
