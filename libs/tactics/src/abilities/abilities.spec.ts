import {
  ability,
  at,
  attack,
  but,
  cleric,
  damage,
  defend,
  endTurn,
  event,
  given,
  goblin,
  having,
  hero,
  mage,
  monster,
  ogre,
  rogue,
  rolling,
  skeleton,
  status,
  useAbility,
  useItem,
  warrior,
  withContent,
} from '../testing';

const adept = hero('adept');

describe('an ability', () => {
  it('costs its resource, and is refused when that has run out', () => {
    const content = withContent({
      abilities: [ability('blast', 'enemy', [damage('1')], { cost: { resourceId: 'mana', amount: 30 } })],
    });
    given(adept, ogre, content)
      .when(useAbility('blast', ogre))
      .then(event('AbilityUsed', { targetId: 'ogre', cost: { resourceId: 'mana', amount: 30 } }))
      .untilTurnOf(adept)
      .when(useAbility('blast', ogre))
      .thenRefused('not-enough-resource', 'blast costs 30 mana, and adept has 20');
  });

  it('costs a monster nothing', () => {
    given(monster('imp'), mage)
      .after(useAbility('fire-bolt', mage))
      .then(event('DamageDealt', { sourceId: 'fire-bolt' }));
  });

  it("with a cooldown of 2 is barred for its user's next 2 turns", () => {
    given(warrior, ogre)
      .afterTurns(useAbility('execute', ogre))
      .when(useAbility('execute', ogre))
      .thenRefused('on-cooldown', 'execute is on cooldown for 2 more turns')
      .untilTurnOf(warrior)
      .when(useAbility('execute', ogre))
      .thenRefused('on-cooldown', '1 more turn')
      .untilTurnOf(warrior)
      .after(useAbility('execute', ogre))
      .then(event('AbilityUsed'));
  });

  it('must be known, by an id in any letter case', () => {
    given(mage, ogre)
      .when(useAbility('fire-blot', ogre))
      .thenRefused('unknown-ability', 'did you mean "fire-bolt"?')
      .when(useAbility('fireball', ogre))
      .thenRefused('ability-not-known')
      .when(useAbility('constructor', ogre))
      .thenRefused('unknown-ability')
      .after(useAbility('Fire-Bolt', ogre))
      .then(event('AbilityUsed', { abilityId: 'fire-bolt' }));
  });

  it('must be aimed at its kind of target, in range and in sight', () => {
    given(cleric, at(3, 1, ogre), at(1, 9, goblin), { map: ['', '..#'] })
      .when(useAbility('holy-light'))
      .thenRefused('target-required')
      .when(useAbility('holy-light', { x: 3, y: 1 }))
      .thenRefused('invalid-target')
      .when(useAbility('holy-light', goblin))
      .thenRefused('out-of-range')
      .when(useAbility('holy-light', ogre))
      .thenRefused('no-line-of-sight')
      .when(useAbility('bless', goblin))
      .thenRefused('invalid-target', 'not an ally')
      .when(useAbility('consecration'))
      .thenRefused('target-required')
      .when(useAbility('consecration', { x: 2, y: 1 }))
      .thenRefused('cell-blocked')
      .when(useAbility('consecration', { x: -1, y: 1 }))
      .thenRefused('out-of-bounds');
    given(rogue, at(1, 2, mage), ogre)
      .when(useAbility('vanish', mage))
      .thenRefused('invalid-target', 'only on itself');
  });

  it('lands none of its effects on a miss', () => {
    given(hero('assassin'), ogre)
      .when(useAbility('venom-blade', ogre), rolling({ d20: [2] }))
      .thenNo('DamageDealt', 'StatusApplied');
  });

  it("adds its dice to the weapon's, and a critical doubles both", () => {
    given(but(warrior, { weaponId: 'fire_sword' }), ogre)
      .when(useAbility('power-strike', ogre), rolling({ d20: [20], d8: [1, 2], d6: [3, 4] }))
      .then(event('DamageDealt', { base: 14, damageType: 'fire' }));
  });

  it('heals up to full health', () => {
    const patient = at(2, 2, having(mage, { health: 95 }));
    given(cleric, patient, ogre)
      .when(useAbility('cure-wounds', mage), rolling({ d8: [3, 3] }))
      .then(event('Healed', { amount: 5, health: 100 }));
  });

  it('removes statuses by category', () => {
    const scene = given(
      but(hero('assassin'), { team: 'rivals', position: { x: 2, y: 1 } }),
      but(cleric, { level: 2 }),
    )
      .after(useAbility('venom-blade', cleric), endTurn)
      .afterTurns(useAbility('bless'))
      .when(useAbility('cleanse'))
      .then(event('StatusRemoved', { statusId: 'poisoned', reason: 'removed' }));
    expect(scene.statusesOf(cleric)).toEqual(['blessed']);
  });

  it('with an area rolls for each enemy in it, and spares allies', () => {
    given(but(warrior, { level: 4 }), ogre, at(0, 0, goblin), at(1, 2, mage), at(3, 1, skeleton))
      .when(useAbility('whirlwind'), rolling({ d20: [15, 2], d4: [1] }))
      .then(
        event('AttackRolled', { targetId: 'ogre', hit: true }),
        event('AttackRolled', { targetId: 'goblin', hit: false }),
      );
  });

  it('with a helpful area reaches allies, its user among them', () => {
    const content = withContent({
      abilities: [ability('rally', 'self', [status('blessed')], { area: { radius: 1 } })],
    });
    given(adept, at(1, 2, mage), ogre, content)
      .when(useAbility('rally'))
      .then(event('StatusApplied', { targetId: 'adept' }), event('StatusApplied', { targetId: 'mage' }));
  });

  it('lands an effect on its user, hit or miss', () => {
    const drain = ability('drain', 'enemy', [damage('5'), { type: 'heal', on: 'self', dice: '5' }], {
      rollsToHit: true,
    });
    given(having(adept, { health: 50 }), ogre, withContent({ abilities: [drain] }))
      .when(useAbility('drain', ogre), rolling({ d20: [1] }))
      .then(event('Healed', { targetId: 'adept', health: 55 }));
  });

  it('moves its user to beside the target, at no cost in movement', () => {
    given(warrior, at(5, 1, ogre))
      .after(useAbility('charge', ogre))
      .then(
        event('CombatantMoved', { path: [{ x: 4, y: 1 }], cost: 0, manner: 'leap' }),
        event('DamageDealt'),
      );
  });

  it('moves its user to a free cell', () => {
    given(but(mage, { level: 3 }), ogre)
      .when(useAbility('blink', { x: 2, y: 1 }))
      .thenRefused('cell-occupied')
      .when(useAbility('blink', { x: 6, y: 1 }))
      .then(event('CombatantMoved', { path: [{ x: 6, y: 1 }] }));
  });

  it('cannot leap where there is no room', () => {
    given(warrior, at(3, 1, ogre), goblin, { map: ['#####', '....#', '#####'] })
      .when(useAbility('charge', ogre))
      .thenRefused('no-room');
  });
});

describe('an item', () => {
  const carrier = having(but(mage, { items: [{ itemId: 'health_potion' }, { itemId: 'bone_dust' }] }), {
    health: 10,
  });

  it('is used up, on its user by default, and takes the action', () => {
    given(carrier, ogre)
      .when(useItem('health_potion'), rolling({ d6: [1, 2, 3, 4] }))
      .then(
        event('ItemUsed', { itemId: 'health_potion', targetId: 'mage' }),
        event('Healed', { source: 'item', health: 30 }),
      )
      .when(defend)
      .thenRefused('already-acted')
      .untilTurnOf(mage)
      .when(useItem('health_potion'))
      .thenRefused('item-not-held');
  });

  it('can be given to an ally beside its user', () => {
    given(carrier, at(1, 2, rogue), ogre)
      .after(useItem('health_potion', rogue))
      .then(event('Healed', { targetId: 'rogue' }));
  });

  it('must exist and have a use', () => {
    given(carrier, ogre)
      .when(useItem('bone_dust'))
      .thenRefused('item-not-usable')
      .when(useItem('health_poton'))
      .thenRefused('unknown-item', 'health_potion');
  });

  it('adds to its wearer', () => {
    const scene = given(
      but(mage, { equipment: { head: 'orcish_helm', body: 'chain_mail', weapon: 'iron_sword' } }),
      ogre,
    );
    expect(scene.of(mage)).toMatchObject({ defense: 8, speed: 4 });
    scene
      .when(attack(ogre), rolling({ d20: [15], d8: [7] }))
      .then(event('DamageDealt', { base: 7, damageType: 'physical' }));
  });
});
