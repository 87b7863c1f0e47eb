import fc from 'fast-check';
import { damageAmount } from './arithmetic';
import {
  ability,
  at,
  attack,
  but,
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
  monsterEntry,
  ogre,
  orc,
  rogue,
  rolling,
  skeleton,
  status,
  useAbility,
  withContent,
} from '../testing';

const adept = hero('adept');

describe('an attack', () => {
  it('turns 8 fire into 12 against a skeleton, and logs each number', () => {
    const scene = given(but(rogue, { weaponId: 'fire_sword' }), skeleton)
      .when(attack(skeleton), rolling({ d20: [15], d8: [6] }))
      .then(
        event('AttackRolled', { roll: 15, bonus: 3, needed: 10, hit: true, critical: false }),
        event('DamageDealt', {
          damageType: 'fire',
          base: 8,
          multiplier: 1,
          resistance: -50,
          reduction: 0,
          amount: 12,
          health: 13,
        }),
      );
    expect(scene.log).toEqual([
      'Rogue attacks Skeleton: 15 + 3 (Finesse) = 18 against 10, a hit.',
      "Skeleton takes 12 fire damage from Rogue's attack: 1d8+2 [6] = 8 (Fire Sword 1d8, Might +2), vulnerable (× 1.5). Health 25 to 13.",
    ]);
  });

  it('does not mention a resistance of zero', () => {
    expect(given(rogue, orc).after(attack(orc)).log.join()).not.toContain('resistance');
  });

  it('hits on exactly 10 plus half the defense, rounded down', () => {
    const target = having(orc, { defense: 5 });
    given(rogue, target)
      .when(attack(orc), rolling({ d20: [9], d4: [1] }))
      .then(event('AttackRolled', { needed: 12, hit: true }));
    given(rogue, target)
      .when(attack(orc), rolling({ d20: [8] }))
      .then(event('AttackRolled', { hit: false }))
      .thenNo('DamageDealt');
  });

  it('misses on a natural 1', () => {
    given(having(orc, { attack: 100 }), mage)
      .when(attack(mage), rolling({ d20: [1] }))
      .then(event('AttackRolled', { hit: false }));
  });

  it('hits on a natural 20, and doubles the dice but not the modifier', () => {
    given(rogue, having(orc, { defense: 100 }))
      .when(attack(orc), rolling({ d20: [20], d4: [3, 4] }))
      .then(
        event('AttackRolled', { hit: true, critical: true }),
        event('DamageDealt', { base: 9, damageType: 'physical' }),
      );
  });

  it('gives a monster half its attack to hit and to damage', () => {
    given(having(orc, { attack: 13 }), mage)
      .when(attack(mage), rolling({ d20: [10], d6: [4] }))
      .then(event('AttackRolled', { bonus: 6 }), event('DamageDealt', { base: 10, damageType: 'physical' }));
  });

  it("uses a monster's own dice, damage type and range", () => {
    const content = withContent({
      monsters: [monsterEntry('wisp', { damageDice: '2d4', damageType: 'cold', range: 3 })],
    });
    given(at(4, 1, monster('wisp')), mage, content)
      .when(attack(mage), rolling({ d20: [15], d4: [1, 2] }))
      .then(event('DamageDealt', { base: 3, damageType: 'ice' }));
  });

  it('is refused out of range, at an ally, at the fallen and at nobody', () => {
    const ally = at(1, 2, mage);
    given(rogue, ally, at(3, 1, orc), having(goblin, { health: 1 }))
      .when(attack(orc))
      .thenRefused('out-of-range', 'orc is 2 cells away, and the range is 1')
      .when(attack(ally))
      .thenRefused('invalid-target', 'not an enemy')
      .when(attack(monster('ork')))
      .thenRefused('unknown-combatant', 'did you mean "orc"?')
      .afterTurns(attack(goblin))
      .when(attack(goblin))
      .thenRefused('invalid-target', 'out of the fight');
  });
});

describe('the damage path', () => {
  const content = withContent({
    statuses: [{ id: 'ward', name: 'Ward', category: 'buff', duration: 9, resistances: { fire: 20 } }],
    abilities: [
      ability('scorch', 'enemy', [damage('45', 'fire')]),
      ability('ward', 'self', [status('ward')]),
    ],
  });
  const scorch = (target) => useAbility('scorch', target);

  it('rounds half up: 45 at 30% resistance is 32', () => {
    given(adept, having(ogre, { resistances: { fire: 30 } }), content)
      .when(scorch(ogre))
      .then(event('DamageDealt', { amount: 32 }));
  });

  it.each([
    [10, 80, 9],
    [90, 100, 0],
  ])(
    "adds its own resistance of %i to its equipment's and its statuses', to %i",
    (own, resistance, amount) => {
      const target = having(
        at(2, 1, but(adept, { id: 'target', team: 'rivals', equipment: { trinket: 'ember_ring' } })),
        { resistances: { fire: own } },
      );
      given(target, adept, content)
        .after(useAbility('ward'), endTurn)
        .when(scorch(target))
        .then(event('DamageDealt', { resistance, amount }));
    },
  );

  it('multiplies, resists and rounds once, and only then takes off armour', () => {
    const target = having(but(ogre, { traitIds: ['armored'] }), { resistances: { fire: 30 } });
    given(target, adept, content)
      .after(defend, endTurn)
      .when(scorch(ogre))
      .then(event('DamageDealt', { base: 45, multiplier: 0.5, resistance: 30, reduction: 3, amount: 13 }));
  });

  it("halves damage only until the defender's next turn", () => {
    given(ogre, adept, content)
      .afterTurns(defend)
      .after(endTurn)
      .when(scorch(ogre))
      .then(event('DamageDealt', { multiplier: 1 }));
  });

  it('never deals less than nothing', () => {
    given(mage, but(orc, { traitIds: ['armored'] }))
      .when(attack(orc), rolling({ d20: [15], d4: [1] }))
      .then(event('DamageDealt', { amount: 0, health: 50 }));
  });

  it('stops health at 0 and records the overkill', () => {
    given(adept, goblin, content)
      .after(scorch(goblin))
      .then(event('DamageDealt', { amount: 45, overkill: 15, health: 0 }));
  });

  it('is exact where floating point is not', () => {
    expect(Math.round(50 * 1.15)).toBe(57);
    expect(damageAmount(50, [{ multiplier: 1.15 }], 0, 0)).toBe(58);
  });

  it('gives the same with a factor of 1 as with none', () => {
    fc.assert(
      fc.property(
        fc.nat(100_000),
        fc.integer({ min: -100, max: 100 }),
        fc.nat(10),
        (base, resistance, reduction) => {
          expect(damageAmount(base, [{ multiplier: 1 }], resistance, reduction)).toBe(
            damageAmount(base, [], resistance, reduction),
          );
        },
      ),
    );
  });
});
