import {
  at,
  but,
  cleric,
  contentOf,
  endTurn,
  event,
  given,
  goblin,
  having,
  hero,
  mage,
  monster,
  move,
  orc,
  rogue,
  rolling,
  skeleton,
  useAbility,
  warrior,
} from '../testing';

const center = { x: 5, y: 1 };
const cast = (caster, zoneId, ...others) =>
  given(at(4, 1, caster), ...others).when(useAbility(zoneId, center));

describe('the shipped zones', () => {
  it.each([
    ['wall-of-fire', ['mage', 'sorcerer'], 'Damage', 'Line', 4, 5],
    ['slow-field', ['mage', 'sorcerer'], 'Debuff', 'Circle', 3, 4],
    ['web', ['mage', 'sorcerer'], 'Terrain', 'Circle', 2, 6],
    ['healing-circle', ['cleric', 'paladin'], 'Healing', 'Circle', 2, 3],
    ['consecration', ['cleric', 'paladin'], 'Mixed', 'Circle', 2, 5],
    ['war-banner', ['warrior'], 'Buff', 'Circle', 2, 4],
    ['caltrops', ['rogue'], 'Terrain', 'Square', 1, 4],
    ['frost-fan', ['sorcerer'], 'Damage', 'Cone', 3, 2],
  ])('%s is cast at level 1 by %j', (zoneId, classIds, effectType, shape, radius, remainingDuration) => {
    for (const classId of classIds) {
      cast(hero(classId), zoneId, at(11, 11, orc)).then(
        event('ZoneCreated', {
          zoneId,
          casterId: classId,
          center,
          effectType,
          shape,
          radius,
          remainingDuration,
        }),
      );
    }
  });

  it('each have an ability of the same id, but for lava, which is a hazard', () => {
    const { zones, abilities } = contentOf().compiled;
    for (const { zoneId } of zones.all.filter((zone) => zone.zoneId !== 'lava')) {
      expect(abilities.get(zoneId).effects).toEqual([{ type: 'create-zone', zoneId }]);
    }
  });

  it('wall-of-fire deals 2d6 fire to enemies, and points away from its caster', () => {
    cast(mage, 'wall-of-fire', at(6, 1, rogue), at(9, 1, orc))
      .when(endTurn)
      .thenNo('ZoneTicked')
      .when(endTurn, rolling({ d6: [2, 5] }))
      .then(
        event('ZoneTicked', { targetId: 'orc' }),
        event('DamageDealt', { amount: 7, damageType: 'fire' }),
      );
  });

  it('healing-circle heals allies for 1d6+2', () => {
    cast(having(cleric, { health: 50 }), 'healing-circle', at(6, 1, having(orc, { health: 9 })))
      .when(endTurn)
      .thenNo('ZoneTicked')
      .when(endTurn, rolling({ d6: [3] }))
      .then(event('ZoneTicked'), event('Healed', { targetId: 'cleric', amount: 5 }));
  });

  it('slow-field slows enemies', () => {
    cast(mage, 'slow-field', at(8, 1, orc)).then(
      event('StatusApplied', { targetId: 'orc', statusId: 'slowed' }),
    );
  });

  it('web is difficult, and entangles an enemy who fails its save until that turn ends', () => {
    const webbed = () => cast(mage, 'web', at(6, 1, monster('kobold')));
    webbed()
      .when(endTurn, rolling({ d20: [10] }))
      .then(event('SaveRolled', { bonus: 2, needed: 12, saved: true }))
      .when(move(7, 1))
      .then(event('CombatantMoved', { cost: 2 }));
    webbed()
      .when(endTurn, rolling({ d20: [9] }))
      .then(event('StatusApplied', { statusId: 'entangled' }))
      .when(move(7, 1))
      .thenRefused('cannot-move')
      .when(endTurn)
      .then(event('StatusRemoved', { statusId: 'entangled' }));
    webbed()
      .when(move(5, 1))
      .then(event('CombatantMoved', { cost: 1 }));
  });

  it('consecration sears only undead and demons, and heals allies for 1d4', () => {
    cast(
      having(cleric, { health: 50 }),
      'consecration',
      at(5, 1, skeleton),
      at(6, 1, monster('imp')),
      at(5, 2, having(orc, { health: 9 })),
    )
      .when(endTurn, rolling({ d8: [4] }))
      .then(event('DamageDealt', { targetId: 'skeleton', base: 4, damageType: 'holy' }))
      .thenNo('Healed')
      .when(endTurn, rolling({ d8: [4] }))
      .then(event('DamageDealt', { targetId: 'imp' }))
      .when(endTurn)
      .thenNo('ZoneTicked')
      .when(endTurn, rolling({ d4: [3] }))
      .then(event('Healed', { targetId: 'cleric', amount: 3 }))
      .thenNo('DamageDealt');
  });

  it('war-banner blesses allies', () => {
    cast(warrior, 'war-banner', at(5, 1, orc)).then(
      event('StatusApplied', { targetId: 'warrior', statusId: 'blessed' }),
    );
  });

  it('warding-ring burns enemies on its rim and not inside it', () => {
    given(at(5, 5, but(cleric, { level: 4 })), at(5, 4, goblin), at(5, 3, orc))
      .after(useAbility('warding-ring', cleric))
      .untilTurnOf(cleric)
      .then(event('DamageDealt', { targetId: 'orc', damageType: 'holy' }));
  });
});
