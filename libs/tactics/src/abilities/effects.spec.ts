import {
  ability,
  adept,
  at,
  bearer,
  bearing,
  casting,
  damage,
  dummy,
  event,
  given,
  having,
  onSelf,
  rolling,
  status,
  useAbility,
} from '../testing';

const spell = useAbility('spell', dummy);
const using = (abilityId: string) => ({ type: 'use-ability', abilityId });

describe('the effect `attack`', () => {
  it('rolls the plain attack so many times', () => {
    given(adept, dummy, casting([{ type: 'attack', times: 3 }]))
      .when(spell, rolling({ d20: [10, 9, 20], d4: [1, 2, 3] }))
      .then(event('DamageDealt', { source: 'attack', amount: 1 }), event('DamageDealt', { amount: 5 }));
  });

  it('stops when its target falls', () => {
    given(adept, having(dummy, { health: 1 }), casting([{ type: 'attack', times: 3 }]))
      .when(spell, rolling({ d20: [10], d4: [1] }))
      .then(event('CombatantDefeated'));
  });

  it("needs the target in the weapon's range", () => {
    given(adept, at(3, 1, dummy), casting([{ type: 'attack' }]))
      .when(spell)
      .thenNo('AttackRolled');
  });

  it("multiplies a monster's `attacks`", () => {
    const content = bearing(
      { attacks: 2, abilityIds: ['flurry'] },
      { abilities: [ability('flurry', 'enemy', [{ type: 'attack', times: 2 }])] },
    );
    given(bearer, adept, content)
      .when(useAbility('flurry', adept), rolling({ d20: [1, 1, 1, 1] }))
      .then(...Array(4).fill(event('AttackRolled')));
  });
});

describe('the effect `use-ability`', () => {
  it('uses it on the target, at no cost or cooldown', () => {
    const abilities = [
      ability('zap', 'enemy', [damage('3')], { cooldown: 5, cost: { resourceId: 'mana', amount: 9 } }),
    ];
    const scene = given(adept, dummy, casting([using('zap')], {}, { abilities }))
      .when(spell)
      .then(event('DamageDealt', { sourceId: 'zap' }));
    expect(scene.of(adept)).toMatchObject({ cooldowns: [], resources: [{ current: 50 }] });
  });

  it('uses one that is aimed at oneself on the user', () => {
    const abilities = [ability('rally', 'self', [status('cheered')])];
    given(adept, dummy, casting([using('rally')], {}, { abilities }))
      .when(spell)
      .then(event('StatusApplied', { targetId: 'adept' }));
  });

  it('never uses an ability within itself', () => {
    const abilities = [ability('echo', 'enemy', [using('spell')])];
    given(adept, dummy, casting([using('echo')], {}, { abilities }))
      .when(spell)
      .then(event('AbilityUsed', { abilityId: 'spell' }), event('AbilityUsed', { abilityId: 'echo' }));
  });
});

describe('the effect `change-resource`', () => {
  const changing = (...amounts: number[]) =>
    amounts.map((amount) => ({ type: 'change-resource', resourceId: 'mana', amount }));

  it('keeps within nothing and the most', () => {
    given(adept, dummy, casting(changing(-20, -99, 5, 99), { target: 'self' }))
      .when(useAbility('spell'))
      .then(...[30, 0, 5, 50].map((current) => event('ResourceChanged', { current })));
  });

  it('does nothing to someone without it', () => {
    given(adept, dummy, casting(changing(-5)))
      .when(spell)
      .thenNo('ResourceChanged');
  });
});

it.each([{ cooldown: 9 }, { recharge: 6 }])(
  'the effect `reset-cooldown` readies an ability with %j',
  (wait) => {
    const abilities = [ability('zap', 'enemy', [], wait)];
    given(adept, dummy, casting([onSelf({ type: 'reset-cooldown', abilityId: 'zap' })], {}, { abilities }))
      .afterTurns(useAbility('zap', dummy))
      .when(spell)
      .then(event('AbilityReadied', { targetId: 'adept', abilityId: 'zap' }))
      .untilTurnOf(adept)
      .when(useAbility('zap', dummy))
      .then(event('AbilityUsed'));
  },
);

describe('`drain`', () => {
  const content = casting([{ ...damage('1d12'), drain: 0.5 }]);
  const hurt = having(adept, { health: 50 });

  it('heals the user by that share, rounded half up', () => {
    given(hurt, dummy, content)
      .when(spell, rolling({ d12: [7] }))
      .then(event('Healed', { targetId: 'adept', amount: 4, drained: true }));
  });

  it('counts only the health that is lost', () => {
    given(hurt, having(dummy, { health: 2 }), content)
      .when(spell, rolling({ d12: [12] }))
      .then(event('Healed', { amount: 1 }));
    given(hurt, having(dummy, { resistances: { physical: 100 } }), content)
      .when(spell, rolling({ d12: [12] }))
      .thenNo('Healed');
  });
});
