import { tactics } from '../ruleset';
import { ability, adept, bearer, bearing, damage, endTurn, given, on, onSelf, useAbility } from '../testing';
import type { TacticsStatistics } from './statistics';

it('statistics count triggers, shields, saves, revivals, objectives, and every die that is thrown', () => {
  const triggers = [
    on('battle-start', [{ type: 'shield', dice: '2' }]),
    on('is-defeated', [onSelf({ type: 'revive', healthPercent: 100 })]),
  ];
  const abilities = [
    ability('zap', 'enemy', [{ ...damage('2d8kh1+1d4!'), save: { difficulty: 12 } }], { rollsToHit: true }),
  ];
  const content = bearing({ baseHealth: 5, triggers, modifiers: [{ advantage: 'against' }] }, { abilities });
  const scene = given(adept, bearer, content, {
    objectives: [{ type: 'survive', teamId: 'heroes', rounds: 1 }],
  });
  const tally = tactics.statistics();
  const record = () => scene.events.forEach((one) => tally.record(one, scene.state));
  record();
  for (const [command, dice] of [
    [useAbility('zap', bearer), { d20: [3, 10, 1], d8: [1, 8], d4: [4, 2] }],
    [endTurn],
    [endTurn],
  ]) {
    scene.when(command, dice);
    record();
  }
  const { combatants, totals } = tally.report(scene.state) as TacticsStatistics;
  expect(totals).toMatchObject({
    triggersFired: { 'monster:bearer': 2 },
    objectivesMet: { 'heroes:survive': 1 },
  });
  expect(combatants).toMatchObject([
    {
      damageDealt: { total: 5 },
      dice: [
        { sides: 4, count: 2, total: 6 },
        { sides: 8, count: 2, total: 9 },
        { sides: 20, count: 3 },
      ],
    },
    { survived: true, damageAbsorbed: 2, revivals: 1, saves: { made: 0, failed: 1 } },
  ]);
});
