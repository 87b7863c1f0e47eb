import {
  ability,
  adept,
  at,
  bearer,
  bearing,
  but,
  damage,
  event,
  given,
  having,
  on,
  onSelf,
  opened,
  statusEntry,
  useAbility,
} from '../testing';
import { oddsOf } from '../testing/enumeration';
import { tacticsOddsSchema } from './odds';

const times = <Item>(count: number, make: (index: number) => Item) =>
  Array.from({ length: count }, (_, index) => make(index));
const square = { shape: 'Square', radius: 6 };

describe('odds with too many outcomes to count', () => {
  // Thorns tie the five targets together. Each is hit on 11 faces of 20 for 1d12, and one of those doubles it.
  const crowd = times(5, (y) => at(2, y, but(having(bearer, { maxHealth: 99 }), { id: `bearer-${y}` })));
  const content = bearing(
    { triggers: [on('is-hit', [damage('1')])] },
    { abilities: [ability('spell', 'self', [damage('1d12')], { rollsToHit: true, area: square })] },
  );
  const scene = given(adept, ...crowd, content);
  const odds = tacticsOddsSchema.parse(oddsOf(scene, useAbility('spell')));

  it('say that they are sampled, and are the same each time', () => {
    expect(odds).toMatchObject({ exact: false, samples: expect.any(Number) });
    expect(oddsOf(scene, useAbility('spell'))).toEqual(odds);
  });

  it('have narrow intervals, nearly all of which hold the true value', () => {
    const truths = { hitChance: 0.55, criticalChance: 0.05, expectedDamage: 0.6 * 6.5 };
    const checks = [
      ...odds.targets
        .slice(0, 5)
        .flatMap(({ intervals }) =>
          Object.entries(truths).map(([name, truth]) => ({ ...intervals[name], truth })),
        ),
      { ...odds.targets[5].intervals.expectedDamage, truth: 5 * 0.55 },
    ];
    expect(checks.filter(({ low, high, truth }) => truth < low || truth > high).length).toBeLessThanOrEqual(
      2,
    );
    expect(checks.filter(({ low, high, truth }) => high - low > truth / 2)).toEqual([]);
  });
});

describe('among 200 combatants', () => {
  function packed(passives: object, effects: object[], statuses: { id: string }[] = []) {
    const block = (left: number, member: object) =>
      times(100, (i) => ({ ...member, position: { x: left + (i % 10), y: Math.floor(i / 10) } }));
    const teams = [
      { members: block(0, { classId: 'adept' }) },
      { members: block(10, { monsterId: 'bearer' }) },
    ];
    Object.assign(teams[0].members[0], { statuses: statuses.map(({ id }) => id) });
    const abilities = [ability('spell', 'cell', effects, { range: 20, area: square })];
    return opened(
      { grid: { width: 20, height: 10 }, teams },
      undefined,
      bearing({ baseHealth: 9999, ...passives }, { abilities, statuses }),
    );
  }
  const spell = useAbility('spell', { x: 15, y: 5 });

  it('an action that will be cut short is not counted as if its targets were separate', () => {
    const statuses = times(4, (i) =>
      statusEntry(`mark-${i}`.padEnd(128, '-'), {
        name: 'Mark',
        modifiers: times(8, () => ({ damageMultiplier: 1 })),
      }),
    );
    const scene = packed(
      {},
      times(6, () => damage('1')),
      statuses,
    );
    const { exact, targets } = tacticsOddsSchema.parse(oddsOf(scene, spell));
    scene.after(spell).then(event('CommandCutShort'));
    expect(exact).toBe(false);
    expect(targets.map(({ expectedDamage }) => expectedDamage)).toEqual(
      targets.map(({ targetId: id }) => 9999 - scene.of({ id }).health),
    );
  });

  it.each([
    [
      'auras and thorns',
      { aura: { radius: 6, statusId: 'cheered' }, triggers: [on('is-damaged', [onSelf(damage('1d6'))])] },
      [damage('1d6')],
    ],
    [
      'triggers that never hold',
      {
        triggers: times(8, () =>
          on('ally-defeated', [onSelf(damage('1'))], { if: { self: { flanked: true } } }),
        ),
      },
      [damage('99999+1d6')],
    ],
    [
      'blasts that set each other off',
      {
        triggers: times(8, () =>
          on('is-damaged', [damage('1d6')], { area: { ...square, affects: 'everyone' } }),
        ),
      },
      [damage('1d6')],
    ],
    ['pushes', {}, times(6, () => ({ type: 'push', cells: 20, collisionDice: '1d6' }))],
    ['summons', {}, [damage('1d6'), { type: 'summon', on: 'target', monsterId: 'dummy', count: 8 }]],
    ['the most dice', {}, times(6, () => damage('100d20kh50'))],
  ])('%s use up the budget for counting', (_, passives, effects) => {
    const answer = oddsOf(packed(passives, effects), spell);
    expect(['odds-too-large', false]).toContain('code' in answer ? answer.code : answer.exact);
  });
});
