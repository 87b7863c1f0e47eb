import {
  at,
  contentOf,
  event,
  given,
  goblin,
  having,
  hero,
  mage,
  orc,
  rolling,
  skeleton,
  useAbility,
} from '../testing';

const on = (target, ...abilityIds) => abilityIds.map((id) => useAbility(id, target));

describe('a level 1 hero, one ability a turn,', () => {
  it.each(['mage', 'sorcerer'])('doubles the finishing blow of Elemental Burst as a %s', (classId) => {
    given(hero(classId), orc)
      .afterTurns(...on(orc, 'fire-bolt', 'ice-shard'))
      .when(useAbility('lightning', orc), rolling({ d20: [14], d8: [5, 3] }))
      .then(
        event('ComboCompleted', { comboId: 'elemental-burst', step: 3, totalSteps: 3 }),
        event('DamageDealt', { base: 8, multiplier: 2, amount: 16 }),
        event('StatusApplied', { statusId: 'elemental-overload', targetId: 'orc' }),
      );
  });

  it.each([
    ['warrior', 1],
    ['warrior', 4],
    ['paladin', 1],
    ['paladin', 4],
  ])("stuns and wounds with Warrior's Onslaught as a %s, charging from %i away", (classId, away) => {
    given(hero(classId), at(1 + away, 1, orc))
      .afterTurns(...on(orc, 'charge', 'power-strike'))
      .when(useAbility('execute', orc), rolling({ d20: [14], d4: [1], d6: [1, 1] }))
      .then(
        event('ComboCompleted', { comboId: 'warriors-onslaught' }),
        event('StatusApplied', { statusId: 'stunned' }),
        event('StatusApplied', { statusId: 'bleeding' }),
      );
  });

  it.each(['rogue', 'assassin'])(
    "adds 4d6 and can vanish again after Assassin's Dance as a %s",
    (classId) => {
      given(hero(classId), orc, at(1, 3, goblin))
        .afterTurns(useAbility('backstab', orc), useAbility('vanish'))
        .when(useAbility('ambush', goblin), rolling({ d20: [14], d4: [1], d6: [1, 1, 1, 2, 3, 4] }))
        .then(
          event('ComboCompleted', { comboId: 'assassins-dance' }),
          event('DamageDealt', { source: 'ability' }),
          event('DamageDealt', { source: 'combo', targetId: 'goblin', amount: 10, damageType: 'physical' }),
          event('CooldownReset', { abilityId: 'vanish' }),
        )
        .untilTurnOf(hero(classId))
        .when(useAbility('vanish'))
        .then(event('AbilityUsed'));
    },
  );

  it.each(['paladin', 'cleric'])(
    'spreads Divine Judgment over 2 cells and heals itself as a %s',
    (classId) => {
      given(having(hero(classId), { health: 50 }), orc, at(4, 1, goblin), at(4, 2, skeleton), at(2, 2, mage))
        .afterTurns(useAbility('smite', orc))
        .when(useAbility('holy-light', orc), rolling({ d6: [1, 2, 3, 4], d8: [5, 6] }))
        .then(
          event('ComboCompleted', { comboId: 'divine-judgment' }),
          event('DamageDealt', { targetId: 'orc', amount: 3 }),
          event('DamageDealt', { targetId: 'goblin', amount: 7 }),
          event('Healed', { targetId: classId, amount: 11 }),
        );
    },
  );
});

it('ships each combo with its window', () => {
  const windows = contentOf().compiled.combos.all.map(({ comboId, windowTurns }) => [comboId, windowTurns]);
  expect(Object.fromEntries(windows)).toEqual({
    'elemental-burst': 3,
    'warriors-onslaught': 2,
    'assassins-dance': 2,
    'divine-judgment': 3,
  });
});
