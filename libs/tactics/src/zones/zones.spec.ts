import { zonesOf } from './query';
import {
  ability,
  at,
  attack,
  but,
  defend,
  endTurn,
  event,
  flee,
  given,
  goblin,
  having,
  hero,
  laying,
  mage,
  move,
  ogre,
  rogue,
  rolling,
  skeleton,
  status,
  useAbility,
  walk,
  withContent,
  zoneEntry,
} from '../testing';

const adept = at(1, 5, hero('adept'));
const zones = [
  zoneEntry('embers', { effectType: 'Damage', damageValue: '1', affectsFriendly: true }),
  zoneEntry('lasting', { effectType: 'Healing', healValue: '1', duration: 100 }),
  zoneEntry('mire', { effectType: 'Debuff', statusEffectId: 'weakened' }),
  zoneEntry('gloom', { effectType: 'Terrain', statusEffectId: 'weakened', saveDifficulty: 15 }),
  zoneEntry('cage', { effectType: 'Terrain', terrainModifier: 'BlockingTerrain' }),
  zoneEntry('pen', { effectType: 'Terrain', terrainModifier: 'BlockingTerrain', shape: 'Ring', radius: 2 }),
  zoneEntry('veil', { effectType: 'Terrain', terrainModifier: 'ObscuredTerrain', shape: 'Ring', radius: 2 }),
  zoneEntry('fog', { effectType: 'Terrain', terrainModifier: 'ObscuredTerrain' }),
  zoneEntry('spikes', { effectType: 'Terrain', terrainModifier: 'DangerousTerrain' }),
  zoneEntry('storm', { effectType: 'Mixed', damageValue: '2', healValue: '1', statusEffectId: 'slowed' }),
  zoneEntry('grove', {
    effectType: 'Mixed',
    damageValue: '2',
    statusEffectId: 'blessed',
    affectsFriendly: true,
  }),
  zoneEntry('bane', { effectType: 'Debuff', statusEffectId: 'slowed', monsterTypes: ['undead'] }),
];
const content = withContent({
  zones,
  abilities: [...zones.map(({ zoneId }) => laying(zoneId)), ability('sap', 'enemy', [status('weakened')])],
});
/** Covers x from 4 to 6 and y from 4 to 6. */
const lay = (zoneId, x = 5) => useAbility(zoneId, { x, y: 5 });
const inside = at(5, 5, ogre);
const outside = at(7, 5, ogre);
const dismiss = (zoneInstanceId) => ({ type: 'dismiss-zone', zoneInstanceId });

describe('a zone', () => {
  it.each([
    ['an enemy', inside],
    ['its caster', adept],
  ])('of duration 3 acts exactly 3 times on %s who stays', (_, stayer) => {
    const scene = given(adept, inside, content).after(useAbility('embers', stayer));
    const events = [1, 2, 3, 4, 5].flatMap(() => scene.untilTurnOf(adept).events);
    expect(events.filter(({ type }) => type === 'ZoneTicked')).toMatchObject(
      Array(3).fill({ data: { targetId: stayer.id } }),
    );
    expect(scene.state.zones).toEqual([]);
  });

  it("credits a defeat to its caster's team, even when the caster is gone", () => {
    given(adept, at(5, 5, having(goblin, { health: 2 })), at(0, 0, mage), at(9, 9, ogre), content)
      .afterTurns(lay('embers'))
      .after(flee)
      .then(
        event('CombatantDefeated', { combatantId: 'goblin', creditedTeamId: 'heroes' }),
        event('ExperienceAwarded', { combatantId: 'mage', amount: 25 }),
      );
  });

  it('deals magic damage unless it names a type', () => {
    given(adept, inside, content)
      .after(lay('embers'), endTurn)
      .then(event('DamageDealt', { source: 'zone', sourceId: 'embers', damageType: 'magic' }));
  });

  it('acts on whoever walks in, and only once in a turn', () => {
    given(adept, outside, content)
      .after(lay('embers'), endTurn)
      .when(walk([6, 5], [7, 5], [6, 4]))
      .then(
        event('ZoneEntered'),
        event('ZoneTicked'),
        event('DamageDealt'),
        event('ZoneExited'),
        event('ZoneEntered'),
      );
  });

  it('can defeat whoever walks in, there and then', () => {
    const scene = given(adept, having(outside, { health: 1 }), goblin, content)
      .after(lay('embers'), endTurn, walk([6, 5], [5, 5]))
      .then(
        event('CombatantDefeated', { creditedTeamId: 'heroes' }),
        event('TurnEnded', { reason: 'defeated' }),
      );
    expect(scene.of(ogre).position).toEqual({ x: 6, y: 5 });
  });

  it('acts along with those that overlap it, oldest first', () => {
    given(adept, inside, content)
      .afterTurns(lay('mire'))
      .after(lay('embers'), endTurn)
      .then(event('ZoneTicked', { zoneId: 'mire' }), event('ZoneTicked', { zoneId: 'embers' }));
  });

  it("ages at its caster's place in the order, even when the caster is gone", () => {
    given(adept, inside, mage, content)
      .afterTurns(lay('embers'))
      .after(flee)
      .untilTurnOf(ogre)
      .then(event('ZoneAged', { remainingDuration: 1 }))
      .untilTurnOf(ogre)
      .then(event('ZoneAged', { remainingDuration: 0 }), event('ZoneExpired', { reason: 'expired' }));
  });

  it("gives way to its caster's eleventh when it is the oldest", () => {
    const scene = given(adept, goblin, content).afterTurns(...Array(10).fill(lay('lasting')));
    scene
      .when(lay('lasting'))
      .then(
        event('ZoneExpired', { zoneInstanceId: 'zone-1', reason: 'replaced' }),
        event('ZoneCreated', { zoneInstanceId: 'zone-11' }),
      );
    expect(scene.state.zones).toHaveLength(10);
  });

  it('is dismissed for free, by its caster only', () => {
    given(adept, inside, content)
      .after(lay('mire'), endTurn)
      .when(dismiss('zone-1'))
      .thenRefused('not-your-zone')
      .after(endTurn, defend)
      .when(dismiss('zone-2'))
      .thenRefused('unknown-zone', 'zone-1')
      .when(dismiss('zone-1'))
      .then(event('ZoneExpired', { reason: 'dismissed' }), event('StatusRemoved', { reason: 'zone' }));
  });

  it('is found by cell and by caster', () => {
    const { state } = given(adept, goblin, content).afterTurns(lay('lasting'), lay('lasting', 7));
    const found = (filter) => zonesOf(state, filter).map(({ id }) => id);
    expect([{}, { x: 6, y: 5 }, { x: 8, y: 5 }, { x: 8, y: 7 }, { casterId: 'goblin' }].map(found)).toEqual([
      ['zone-1', 'zone-2'],
      ['zone-1', 'zone-2'],
      ['zone-2'],
      [],
      [],
    ]);
  });
});

describe("a zone's status", () => {
  it('is held from creation or entry until its bearer leaves', () => {
    given(adept, inside, content)
      .after(lay('mire'))
      .then(event('StatusApplied', { statusId: 'weakened' }))
      .after(endTurn, move(7, 5))
      .then(event('ZoneExited'), event('StatusRemoved'))
      .when(move(6, 5))
      .then(event('ZoneEntered'), event('StatusApplied'));
  });

  it('outlasts its own duration, and ends with the zone', () => {
    given(adept, inside, content)
      .afterTurns(lay('mire'))
      .untilTurnOf(adept)
      .thenNo('StatusRemoved')
      .untilTurnOf(adept)
      .then(event('ZoneExpired'), event('StatusRemoved'));
  });

  it('stays when another source gives it too', () => {
    given(adept, inside, content)
      .afterTurns(lay('mire'))
      .after(useAbility('sap', ogre), endTurn, move(7, 5))
      .then(event('ZoneExited'))
      .thenNo('StatusRemoved');
    given(adept, inside, content)
      .afterTurns(lay('mire'))
      .after(lay('mire', 8), endTurn, move(7, 5))
      .then(event('ZoneExited'))
      .thenNo('StatusRemoved');
  });

  it('of a Terrain zone stops the move on a failed save', () => {
    const entering = (roll) =>
      given(adept, outside, content)
        .after(lay('gloom'), endTurn)
        .when(walk([6, 5], [5, 5]), rolling({ d20: [roll] }));
    expect(entering(14).then(event('StatusApplied')).of(ogre).position.x).toBe(6);
    expect(entering(15).thenNo('StatusApplied').of(ogre).position.x).toBe(5);
  });
});

describe('terrain', () => {
  it('that blocks cannot be entered by the side affected, but can be left', () => {
    given(adept, inside, content)
      .after(lay('cage'), move(4, 5), endTurn, move(7, 5))
      .when(move(6, 5))
      .thenRefused('cell-blocked', 'a zone bars');
  });

  it('that blocks has no gaps at the corners of a ring', () => {
    given(adept, inside, content)
      .after(lay('pen'), endTurn, move(6, 5))
      .when(walk([7, 6]))
      .thenRefused('invalid-path')
      .when(move(7, 6))
      .thenRefused('no-path');
  });

  it('that obscures has no gaps at the corners of a ring, and lets neighbours inside it see each other', () => {
    const rival = at(7, 6, but(rogue, { team: 'rivals' }));
    const friend = at(6, 5, mage);
    given(adept, rival, friend, content)
      .after(lay('veil'), endTurn)
      .when(attack(friend))
      .thenRefused('no-line-of-sight');
    given(adept, rival, friend, content)
      .after(lay('fog', 6), endTurn, attack(friend))
      .then(event('AttackRolled'));
  });

  it('that obscures blocks sight through it for the side affected', () => {
    const archer = (player) => but(player, { weaponId: 'shortbow' });
    given(archer(adept), at(7, 5, archer(but(rogue, { team: 'rivals' }))), content)
      .after(lay('fog'), endTurn)
      .when(attack(adept))
      .thenRefused('no-line-of-sight')
      .after(endTurn, attack(rogue))
      .then(event('AttackRolled'));
  });

  it('that is dangerous is difficult, and deals 1d4', () => {
    given(adept, outside, content)
      .after(lay('spikes'), endTurn)
      .when(move(6, 5), rolling({ d4: [3] }))
      .then(event('CombatantMoved', { cost: 2 }), event('DamageDealt', { amount: 3 }));
  });
});

describe('a Mixed zone', () => {
  it('does all that it lists', () => {
    given(adept, inside, content)
      .after(lay('storm'))
      .then(event('StatusApplied'))
      .when(endTurn)
      .then(event('DamageDealt'), event('Healed'));
  });

  it('that affects both sides harms enemies and helps allies', () => {
    given(adept, at(4, 5, mage), inside, content)
      .after(lay('grove'))
      .then(event('StatusApplied', { targetId: 'mage' }))
      .untilTurnOf(adept)
      .then(event('DamageDealt', { targetId: 'ogre' }));
  });
});

it("monsterTypes limits any zone's harm to those with one of the tags", () => {
  given(adept, inside, at(4, 5, skeleton), content)
    .after(lay('bane'))
    .then(event('StatusApplied', { targetId: 'skeleton' }));
});
