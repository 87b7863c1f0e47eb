import {
  ability,
  at,
  attack,
  but,
  damage,
  endTurn,
  event,
  given,
  goblin,
  having,
  hero,
  mage,
  move,
  ogre,
  orc,
  rolling,
  useAbility,
  withContent,
} from '../testing';

const withTrait = (player, ...traitIds) => but(player, { traitIds });
const content = withContent({
  traits: [
    { id: 'toxic', name: 'Toxic', effect: 'Venomous', effectValue: 7 },
    { id: 'plain', name: 'Plain', effect: 'None' },
    { id: 'swarming', name: 'Swarming', effect: 'Summoner', effectValue: 2, summonId: 'goblin' },
  ],
});

describe('a trait', () => {
  it('regenerating heals 5 at its turn start', () => {
    given(mage, having(withTrait(orc, 'regenerating'), { health: 10 }))
      .when(endTurn)
      .then(event('Healed', { amount: 5, health: 15 }));
  });

  it('flying needs 3 more to hit in melee, and not from afar', () => {
    given(mage, withTrait(ogre, 'flying'))
      .after(attack(ogre))
      .then(event('AttackRolled', { needed: 15 }))
      .untilTurnOf(mage)
      .after(useAbility('fire-bolt', ogre))
      .then(event('AttackRolled', { needed: 12 }));
  });

  it('flying ignores difficult terrain', () => {
    given(withTrait(orc, 'flying'), mage, { map: ['', '...~'] })
      .when(move(3, 1))
      .then(event('CombatantMoved', { cost: 1 }));
  });

  it('venomous poisons on 30 in 100 damaging hits', () => {
    const bite = (dice, target = mage) => given(withTrait(orc, 'venomous'), target).when(attack(mage), dice);
    bite({ d20: [15], d6: [1], d100: [30] }).then(
      event('StatusApplied', { statusId: 'poisoned', source: 'trait' }),
    );
    bite({ d20: [15], d6: [1], d100: [31] }).thenNo('StatusApplied');
    bite({ d20: [15], d6: [1] }, having(mage, { resistances: { physical: 100 } })).thenNo('StatusApplied');
    bite({ d20: [1] }).thenNo('StatusApplied');
  });

  it('venomous with a number deals that much poison a turn', () => {
    given(withTrait(orc, 'toxic'), mage, content)
      .after(attack(mage))
      .when(endTurn)
      .then(event('DamageDealt', { amount: 7, damageType: 'poison' }));
  });

  it("venomous with a number gives way to a later poison's own damage", () => {
    const assassin = at(1, 2, hero('assassin', { team: 'monsters' }));
    given(withTrait(orc, 'toxic'), assassin, mage, content)
      .after(attack(mage), endTurn, useAbility('venom-blade', mage))
      .when(endTurn, rolling({ d4: [2] }))
      .then(event('DamageDealt', { actorId: 'assassin', amount: 2, damageType: 'poison' }));
  });

  it('armored takes 3 off all damage, from zones too', () => {
    given(mage, withTrait(orc, 'armored'))
      .after(useAbility('wall-of-fire', orc))
      .when(endTurn, rolling({ d6: [4, 4] }))
      .then(event('DamageDealt', { reduction: 3, amount: 5 }));
  });

  it.each([
    [16, 1, 9],
    [15, 1.5, 14],
  ])('berserker at %i of 50 health deals %d times the damage', (health, multiplier, amount) => {
    given(having(withTrait(orc, 'berserker'), { health }), mage)
      .when(attack(mage), rolling({ d20: [15], d6: [3] }))
      .then(event('DamageDealt', { base: 9, multiplier, amount }));
  });

  it('with the effect None does nothing', () => {
    given(withTrait(orc, 'plain'), mage, content)
      .when(attack(mage), rolling({ d20: [15], d6: [3] }))
      .then(event('DamageDealt', { amount: 9 }));
  });
});

describe('a summoner', () => {
  const summoner = at(5, 5, withTrait(but(orc, { tierId: 'elite' }), 'summoner'));

  it('calls a common one of its kind beside it, which acts right after it from the next round', () => {
    const scene = given(mage, summoner, goblin)
      .when(endTurn)
      .then(
        event('CombatantSpawned', {
          combatant: {
            id: 'orc-1',
            teamId: 'monsters',
            tierId: 'common',
            traitIds: [],
            position: { x: 5, y: 4 },
          },
        }),
      )
      .when(endTurn)
      .then(event('TurnStarted', { actorId: 'goblin' }));
    scene
      .untilTurnOf(orc)
      .when(endTurn)
      .then(event('TurnStarted', { actorId: 'orc-1' }));
  });

  it('summons on its first turn and every third after, up to 3 alive', () => {
    const scene = given(mage, summoner);
    const counts = Array.from({ length: 10 }, () => scene.untilTurnOf(orc).state.combatants.length - 2);
    expect(counts).toEqual([1, 1, 1, 2, 2, 2, 3, 3, 3, 3]);
  });

  it('summons as many as its trait says, of the kind that it names', () => {
    const spawned = event('CombatantSpawned', { combatant: { monsterId: 'goblin' } });
    given(mage, withTrait(summoner, 'swarming'), content).when(endTurn).then(spawned, spawned);
  });

  it('has summons that yield no loot and no experience', () => {
    const content = withContent({ abilities: [ability('slay', 'enemy', [damage('999')])] });
    given(summoner, hero('adept'), content)
      .after(endTurn)
      .when(useAbility('slay', but(orc, { id: 'orc-1' })))
      .then(event('CombatantDefeated'))
      .thenNo('LootDropped', 'ExperienceAwarded');
  });
});
