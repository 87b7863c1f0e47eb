import {
  adept,
  at,
  but,
  bystander,
  casting,
  damage,
  dummy,
  event,
  friend,
  given,
  having,
  onSelf,
  rolling,
  status,
  statusEntry,
  useAbility,
} from '../testing';

const spell = useAbility('spell', dummy);
const save = { difficulty: 12 };
const half = { ...save, onSuccess: 'half' };
const rolled = (targetId: string, saved: boolean) => event('SavingThrowRolled', { targetId, saved });

describe('a save', () => {
  it('that reaches its difficulty leaves nothing of the effect', () => {
    const content = casting([{ ...damage('1d8'), save }]);
    given(adept, dummy, content)
      .when(spell, rolling({ d20: [12] }))
      .then(rolled('dummy', true))
      .thenNo('DamageDealt');
    given(adept, dummy, content)
      .when(spell, rolling({ d20: [11], d8: [5] }))
      .then(rolled('dummy', false), event('DamageDealt', { amount: 5 }));
  });

  it('adds its stat, with what statuses add to that', () => {
    const statuses = [statusEntry('tough', { stats: { defense: 2 } })];
    given(
      adept,
      but(having(dummy, { defense: 3 }), { statuses: ['tough'] }),
      casting([status('branded', { save: { ...save, stat: 'defense' } })], {}, { statuses }),
    )
      .when(spell, rolling({ d20: [7] }))
      .then(event('SavingThrowRolled', { bonus: 5, saved: true }));
  });

  it.each([
    [20, 21, false],
    [1, 1, true],
  ])('makes nothing of a natural %i', (roll, difficulty, saved) => {
    given(adept, dummy, casting([status('branded', { save: { difficulty } })]))
      .when(spell, rolling({ d20: [roll] }))
      .then(rolled('dummy', saved));
  });

  it('for half halves amounts, rounding up, and stops what has none', () => {
    const effects = [
      damage('7'),
      { type: 'heal', dice: '5' },
      { type: 'shield', dice: '9' },
      { type: 'change-resource', resourceId: 'mana', amount: -5 },
      status('branded'),
    ];
    given(
      adept,
      but(friend, { team: 'rivals' }),
      casting(effects.map((effect) => ({ ...effect, save: half }))),
    )
      .when(useAbility('spell', friend), rolling({ d20: [12] }))
      .then(
        event('DamageDealt', { amount: 4 }),
        event('Healed', { amount: 3 }),
        event('ShieldGained', { shield: 5 }),
        event('ResourceChanged', { amount: -3 }),
      )
      .thenNo('StatusApplied');
  });

  it('is rolled once by each target, however many effects name it', () => {
    const content = casting([{ ...damage('4'), save: half }, status('branded', { save })], {
      area: { radius: 1 },
    });
    given(adept, dummy, at(3, 1, bystander), content)
      .when(spell, rolling({ d20: [12, 11] }))
      .then(
        rolled('dummy', true),
        event('DamageDealt', { amount: 2 }),
        rolled('bystander', false),
        event('DamageDealt', { amount: 4 }),
        event('StatusApplied', { targetId: 'bystander' }),
      );
  });

  it('is another with another difficulty or stat', () => {
    const saves = [save, { difficulty: 13 }, { ...save, stat: 'might' }];
    given(adept, dummy, casting(saves.map((one) => ({ ...damage('1'), save: one }))))
      .when(spell, rolling({ d20: [12, 12, 12] }))
      .then(rolled('dummy', true), rolled('dummy', false), rolled('dummy', true));
  });

  it('is rolled once by the singled-out target for a leap, a blow and a zone', () => {
    const content = casting(
      [{ type: 'move-user' }, damage('1'), { type: 'create-zone', zoneId: 'pit' }].map((effect) => ({
        ...effect,
        save,
      })),
    );
    const scene = () => given(adept, at(5, 1, dummy), content);
    scene()
      .when(spell, rolling({ d20: [12] }))
      .thenNo('CombatantMoved', 'DamageDealt', 'ZoneCreated');
    scene()
      .when(spell, rolling({ d20: [11] }))
      .then(event('CombatantMoved'), event('DamageDealt'), event('ZoneCreated'));
  });

  it('is rolled once by a user who is among its own targets', () => {
    const content = casting([{ ...damage('1'), save }, onSelf(status('branded', { save }))], {
      target: 'self',
    });
    given(adept, dummy, content)
      .when(useAbility('spell'), rolling({ d20: [11] }))
      .then(rolled('adept', false), event('DamageDealt'), event('StatusApplied'));
  });

  it('is not rolled after a miss, or when the `if` fails', () => {
    given(adept, dummy, casting([status('branded', { save })], { rollsToHit: true }))
      .when(spell, rolling({ d20: [2] }))
      .thenNo('SavingThrowRolled');
    given(adept, dummy, casting([status('branded', { save, if: { roundAtLeast: 2 } })]))
      .when(spell)
      .thenNo('SavingThrowRolled');
  });
});
