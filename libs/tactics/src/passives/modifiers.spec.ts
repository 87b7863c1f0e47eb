import { TACTICS_LIMITS } from '../limits';
import {
  ability,
  adept,
  attack,
  bearer,
  bearing,
  but,
  damage,
  dummy,
  event,
  given,
  on,
  provingGround,
  statusEntry,
  useAbility,
} from '../testing';

const modified = (...modifiers: object[]) => bearing({ modifiers });
const itsAttack = (content, dice) => given(bearer, adept, content).when(attack(adept), dice);
const attackOnIt = (content, dice) => given(adept, bearer, content).when(attack(bearer), dice);
const rolled = (data: object) => event('AttackRolled', data);

describe('a modifier', () => {
  it("adds `toHit` to its bearer's rolls, and `toBeHit` to those against it", () => {
    const content = modified({ toHit: 3, toBeHit: -2 });
    itsAttack(content, { d20: [7], d6: [1] }).then(rolled({ bonus: 3, hit: true }));
    attackOnIt(content, { d20: [11] }).then(rolled({ bonus: -2, hit: false }));
  });

  it.each([
    ['advantage', 9],
    ['disadvantage', 2],
  ])('with %s keeps the %i of two d20, for the attacks that it names', (edge, roll) => {
    const [two, one] = [{ d20: [2, 9] }, { d20: [5] }];
    itsAttack(modified({ [edge]: 'own' }), two).then(rolled({ edge, roll, rolls: [2, 9] }));
    attackOnIt(modified({ [edge]: 'own' }), one).then(rolled({ roll: 5 }));
    attackOnIt(modified({ [edge]: 'against' }), two).then(rolled({ edge, roll }));
    itsAttack(modified({ [edge]: 'against' }), one).then(rolled({ roll: 5 }));
  });

  it('of disadvantage cancels any number of advantage', () => {
    itsAttack(modified({ advantage: 'own' }, { advantage: 'own' }, { disadvantage: 'own' }), {
      d20: [5],
    }).then(rolled({ roll: 5 }));
  });

  it('adds `extraDamage`, whose dice a critical doubles', () => {
    const content = modified({ extraDamage: '1d8+1' });
    itsAttack(content, { d20: [10], d6: [1], d8: [4] }).then(event('DamageDealt', { amount: 6 }));
    itsAttack(content, { d20: [20], d6: [1, 1], d8: [4, 4] }).then(event('DamageDealt', { amount: 11 }));
  });

  it("adds it to the first damage of a blow, and not to a trigger's own", () => {
    const content = bearing(
      {
        modifiers: [{ extraDamage: '10' }],
        abilityIds: ['twice'],
        triggers: [on('deals-damage', [damage('3')])],
      },
      { abilities: [ability('twice', 'enemy', [damage('1'), damage('2')])] },
    );
    given(bearer, adept, content)
      .when(useAbility('twice', adept))
      .then(...[11, 2, 3].map((amount) => event('DamageDealt', { amount })));
  });

  it('multiplies the damage that its bearer deals, and not what it takes', () => {
    const content = modified({ damageMultiplier: 1.5 });
    itsAttack(content, { d20: [10], d6: [4] }).then(event('DamageDealt', { amount: 6 }));
    attackOnIt(content, { d20: [10], d4: [4] }).then(event('DamageDealt', { amount: 4 }));
  });

  it('calls its bearer `self`, whoever attacks', () => {
    const content = modified({ toBeHit: 5, if: { self: { hasStatus: 'branded' } } });
    const branded = { statuses: ['branded'] };
    given(adept, but(bearer, branded), content)
      .when(attack(bearer), { d20: [1] })
      .then(rolled({ bonus: 5 }));
    given(but(adept, branded), bearer, content)
      .when(attack(bearer), { d20: [1] })
      .then(rolled({ bonus: 0 }));
  });

  it('rolls its chance once for a blow', () => {
    const content = modified({ if: { chance: 0.5 }, toHit: 1, extraDamage: '1', damageMultiplier: 2 });
    itsAttack(content, { d100: [50], d20: [9], d6: [1] }).then(
      event('ChanceRolled'),
      event('DamageDealt', { amount: 4 }),
    );
    itsAttack(content, { d100: [51], d20: [10], d6: [1] }).then(
      event('ChanceRolled'),
      event('DamageDealt', { amount: 1 }),
    );
  });

  it('is one of only so many that count at once', () => {
    const statuses = [1, 2, 3, 4, 5].map((i) =>
      statusEntry(`keen-${i}`, { modifiers: Array(8).fill({ toHit: 1 }) }),
    );
    given(but(adept, { statuses: statuses.map(({ id }) => id) }), dummy, provingGround({ statuses }))
      .when(attack(dummy), { d20: [1] })
      .then(rolled({ bonus: TACTICS_LIMITS.modifiersAtOnce }));
  });
});
