import {
  ability,
  adept,
  at,
  attack,
  bearer,
  bearing,
  but,
  bystander,
  damage,
  given,
  having,
  on,
  onSelf,
  pitAt,
  useAbility,
} from '../testing';
import { expectAgreement } from '../testing/enumeration';

const save = { difficulty: 12, onSuccess: 'half' };
const spell = useAbility('spell', bearer);
const against = (passives: object, effects: object[] = [], fields: object = {}) =>
  bearing(
    { damageDice: '1d2', ...passives },
    {
      abilities: [
        ability('spell', 'enemy', effects, fields),
        ability('burst', 'enemy', [damage('1d2')], { rollsToHit: true, area: { radius: 1 } }),
      ],
    },
  );
const beside = at(3, 1, having(bystander, { health: 3 }));

describe('exact odds agree with enumerating the dice through decide', () => {
  it('for a save for half by each of an area, one of them shielded', () => {
    const content = against(
      { triggers: [on('battle-start', [{ type: 'shield', dice: '2' }])] },
      [{ ...damage('1d4'), save }],
      { area: { radius: 1 } },
    );
    expectAgreement(given(adept, bearer, beside, content), spell, ['bearer', 'bystander']);
  });

  it.each(['advantage', 'disadvantage'])('for %s, with kept dice', (edge) => {
    expectAgreement(
      given(
        adept,
        bearer,
        against({ modifiers: [{ [edge]: 'against' }] }, [damage('2d2kh1')], { rollsToHit: true }),
      ),
      spell,
      ['bearer'],
    );
  });

  it('for dropped and exploding dice', () => {
    expectAgreement(
      given(adept, having(bearer, { maxHealth: 99 }), against({}, [damage('3d3dl1+1d2!')])),
      spell,
      ['bearer'],
    );
  });

  it('for several attacks with a chance of extra damage', () => {
    const content = against({
      attacks: 2,
      damageDice: '2',
      modifiers: [{ if: { critical: true, chance: 0.5 }, extraDamage: '1' }],
    });
    expectAgreement(given(bearer, having(adept, { health: 4 }), content), attack(adept), ['adept']);
  });

  it('for a push, halved by a save, over a hazard and into someone', () => {
    const content = against({}, [{ type: 'push', cells: 4, collisionDice: '1d4', save }]);
    expectAgreement(
      given(adept, having(bearer, { health: 9 }), at(5, 1, bystander), content, { zones: [pitAt(3, 1)] }),
      spell,
      ['bearer'],
    );
  });

  it.each([
    ['thorns', on('is-damaged', [damage('1d3')])],
    ['a counter-attack', on('is-missed', [{ type: 'attack' }], { reaction: true })],
  ])('for %s, which may fell the attacker', (_, trigger) => {
    expectAgreement(
      given(having(adept, { health: 2 }), bearer, against({ triggers: [trigger] })),
      attack(bearer),
      ['bearer'],
      ['adept'],
    );
  });

  it('for a blast on death that reaches a bystander', () => {
    const blast = on('is-defeated', [damage('1d4')], { area: { radius: 1, affects: 'allies' } });
    expectAgreement(
      given(adept, having(bearer, { health: 3 }), beside, against({ triggers: [blast] })),
      attack(bearer),
      ['bearer'],
      ['bystander'],
    );
  });

  it('for a price that the user pays', () => {
    expectAgreement(
      given(adept, bearer, against({}, [damage('1d4'), onSelf(damage('1d3'))])),
      spell,
      ['bearer'],
      ['adept'],
    );
  });

  it('for a bystander whom an inner ability may hit to no effect, or miss', () => {
    const armoured = but(beside, { overrides: { resistances: { physical: 60 } } });
    expectAgreement(
      given(adept, bearer, armoured, against({}, [{ type: 'use-ability', abilityId: 'burst' }])),
      spell,
      ['bearer'],
      ['bystander'],
    );
  });
});
