import {
  adept,
  at,
  attack,
  bearer,
  bearing,
  but,
  bystander,
  casting,
  damage,
  dummy,
  endTurn,
  event,
  given,
  having,
  provingGround,
  rolling,
  statusEntry,
  useAbility,
  walk,
} from '../testing';

const miss = rolling({ d20: [1] });

describe('a monster', () => {
  it('with `toHit` adds that in place of half its attack, which its damage keeps', () => {
    given(bearer, adept, bearing({ baseAttack: 8, toHit: 1 }))
      .when(attack(adept), rolling({ d20: [9], d6: [1] }))
      .then(event('AttackRolled', { bonus: 1, hit: true }), event('DamageDealt', { amount: 5 }));
  });

  it('with `toHit` still gains from statuses', () => {
    const content = bearing(
      { baseAttack: 8, toHit: 1 },
      { statuses: [statusEntry('keen', { stats: { attack: 4 } })] },
    );
    given(but(bearer, { statuses: ['keen'] }), adept, content)
      .when(attack(adept), miss)
      .then(event('AttackRolled', { bonus: 3 }));
  });

  it('with `attacks` rolls each, until its target falls', () => {
    given(bearer, having(adept, { health: 5 }), bearing({ attacks: 9 }))
      .when(attack(adept), rolling({ d20: [10, 9, 10], d6: [2, 3] }))
      .then(event('DamageDealt'), event('DamageDealt'), event('CombatantDefeated'));
  });
});

describe('cover', () => {
  const content = casting([], { rollsToHit: true });

  it.each([
    ['on the line', ['', '...+'], 12],
    ['under the target', ['', '.....+'], 12],
    ['twice', ['', '..+++'], 12],
    ['under the attacker', ['', '.+'], 10],
    ['beside the line', ['...+', '', '...+'], 10],
  ])('%s (%j) makes a ranged attack need %i', (_, map, needed) => {
    given(adept, at(5, 1, dummy), content, { map })
      .when(useAbility('spell', dummy), miss)
      .then(event('AttackRolled', { needed }));
  });

  it('is nothing in melee', () => {
    given(adept, dummy, content, { map: ['', '..+'] })
      .when(attack(dummy), miss)
      .then(event('AttackRolled', { needed: 10 }));
  });

  it('is crossed like open ground', () => {
    given(adept, bystander, content, { map: ['', '..++'] })
      .when(walk([2, 1], [3, 1]))
      .then(event('CombatantMoved', { cost: 2 }));
  });
});

describe.each([
  ['2d6kh1', [1, 5, 2, 3], 8],
  ['3d6dl1', [1, 2, 3, 4, 5, 6], 16],
  ['1d6!', [6, 2, 3], 11],
  ['1d6*2+1', [2, 3], 11],
])('%s is rolled twice over, each time by itself,', (dice, d6, base) => {
  it('for a critical hit, which does not double a modifier', () => {
    given(adept, dummy, casting([damage(dice)], { rollsToHit: true }))
      .when(useAbility('spell', dummy), rolling({ d20: [20], d6 }))
      .then(event('DamageDealt', { base }));
  });

  it('for two stacks, which do', () => {
    const statuses = [statusEntry('rot', { stacking: 'stack', damagePerTurn: dice })];
    given(adept, but(dummy, { statuses: ['rot', 'rot'] }), provingGround({ statuses }))
      .when(endTurn, rolling({ d6 }))
      .then(event('DamageDealt', { base: dice.endsWith('+1') ? base + 1 : base }));
  });
});
