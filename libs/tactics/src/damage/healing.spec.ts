import { tactics } from '../ruleset';
import {
  ability,
  adept,
  attack,
  bearer,
  bearing,
  but,
  bystander,
  casting,
  defend,
  dummy,
  endTurn,
  event,
  flee,
  friend,
  given,
  having,
  move,
  on,
  onSelf,
  rolling,
  status,
  useAbility,
} from '../testing';

describe('a shield', () => {
  const shielded = (amount: number) =>
    given(adept, dummy, casting([{ type: 'shield', dice: '1d12' }], { target: 'self' })).when(
      useAbility('spell'),
      rolling({ d12: [amount] }),
    );

  it('absorbs damage before health does, until it is used up', () => {
    const scene = shielded(7).after(endTurn);
    scene
      .when(attack(adept), rolling({ d20: [10], d6: [5] }))
      .then(event('DamageDealt', { absorbed: 5, amount: 0, health: 100 }));
    scene
      .untilTurnOf(dummy)
      .when(attack(adept), rolling({ d20: [10], d6: [5] }))
      .then(event('DamageDealt', { absorbed: 2, amount: 3, health: 97 }));
    expect(scene.of(adept).shield).toBe(0);
  });

  it('takes what is left after defending', () => {
    shielded(7)
      .untilTurnOf(adept)
      .after(defend, endTurn)
      .when(attack(adept), rolling({ d20: [10], d6: [6] }))
      .then(event('DamageDealt', { absorbed: 3 }));
  });

  it.each([
    [3, 7],
    [9, 9],
  ])('of %i over one of 7 leaves %i', (roll, shield) => {
    expect(
      shielded(7)
        .untilTurnOf(adept)
        .when(useAbility('spell'), rolling({ d12: [roll] }))
        .of(adept).shield,
    ).toBe(shield);
  });
});

describe('a revival', () => {
  const revive = { type: 'revive', healthPercent: 25 };
  const content = casting([revive], { target: 'fallen-ally' });
  const raise = useAbility('spell', friend);
  const bereft = (setting = content) =>
    given(dummy, adept, but(having(friend, { health: 1 }), { statuses: ['branded'] }), setting).after(
      attack(friend),
      endTurn,
    );

  it('stands an ally up with that share of its health and no statuses, in its old place in the order', () => {
    const scene = bereft().when(raise);
    expect(scene.of(friend)).toMatchObject({
      condition: 'standing',
      health: 25,
      statuses: [],
      position: friend.position,
    });
    expect(scene.after(endTurn).state.activeId).toBe('friend');
  });

  it('takes the nearest cell when its own is taken', () => {
    const { x, y } = bereft().after(move(1, 2), raise).of(friend).position;
    expect(Math.abs(x - 1) + Math.abs(y - 2)).toBe(1);
  });

  it('is listed for the fallen ally alone', () => {
    const { state, content: compiled } = bereft();
    expect(
      tactics.actions(state, compiled).actions.filter(({ type }) => type === 'use-ability'),
    ).toMatchObject([{ targetId: 'friend' }]);
  });

  it('is not for the standing, one who fled, or an enemy', () => {
    given(adept, friend, dummy, content).when(raise).thenRefused('invalid-target');
    given(friend, adept, dummy, content).after(flee).when(raise).thenRefused('invalid-target');
    given(adept, having(dummy, { health: 1 }), bystander, content)
      .afterTurns(attack(dummy))
      .when(useAbility('spell', dummy))
      .thenRefused('invalid-target');
    bereft().when(useAbility('spell')).thenRefused('target-required');
  });

  it('in an area finds the fallen, and later effects land on them', () => {
    bereft(casting([revive, status('cheered')], { target: 'self', area: { radius: 2 } }))
      .when(useAbility('spell'))
      .then(
        event('StatusApplied', { targetId: 'adept' }),
        event('CombatantRevived'),
        event('StatusApplied', { targetId: 'friend' }),
      );
  });

  const lootTable = { currencyDrops: [{ currencyId: 'gold', minAmount: 1, maxAmount: 1 }] };
  const prey = { baseHealth: 1, baseExperienceValue: 5, lootTable };

  it('at once puts off loot and experience until the defeat that lasts', () => {
    const triggers = [on('is-defeated', [onSelf(revive)], { uses: { per: 'battle' } })];
    given(adept, bearer, bearing({ ...prey, triggers }))
      .after(attack(bearer))
      .then(event('CombatantRevived', { health: 1, yieldsLater: true }))
      .thenNo('LootDropped', 'ExperienceAwarded')
      .untilTurnOf(adept)
      .after(attack(bearer))
      .then(event('LootDropped'), event('ExperienceAwarded', { amount: 5 }), event('BattleEnded'));
  });

  it('later does not make a monster yield loot or experience again', () => {
    const abilities = [ability('raise', 'fallen-ally', [revive])];
    const priest = but(bystander, { abilityIds: ['raise'] });
    given(adept, priest, bearer, bearing(prey, { abilities }))
      .after(attack(bearer))
      .then(event('LootDropped'), event('ExperienceAwarded'))
      .after(endTurn, useAbility('raise', bearer))
      .untilTurnOf(adept)
      .after(attack(bearer))
      .then(event('CombatantDefeated'))
      .thenNo('LootDropped', 'ExperienceAwarded');
  });
});
