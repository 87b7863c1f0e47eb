import { tactics } from '../ruleset';
import { ability, adept, bearer, bearing, damage, given, on, onSelf } from '../testing';
import { tacticsExaminationSchema } from './examine';

const abilities = [ability('zap', 'enemy', [])];

function examined(fields: object) {
  const { state, content } = given(adept, bearer, bearing(fields, { abilities }));
  return tacticsExaminationSchema.parse(tactics.examine(state, content, 'bearer'));
}

describe('examining', () => {
  it('gives the attacks, the aura and the granted abilities as they are now', () => {
    expect(
      examined({ attacks: 2, toHit: 4, aura: { radius: 2, statusId: 'branded' }, grantsAbilityIds: ['zap'] }),
    ).toMatchObject({
      auras: [{ radius: 2, affects: 'enemies', statusId: 'branded' }],
      current: { attacks: 2, attackBonus: 4, abilityIds: ['zap'] },
      features: [{ source: 'monster', rules: ['Branded on enemies within 2', 'Knows zap'] }],
    });
  });

  it('puts each trigger, effect, condition and passive in words', () => {
    const save = { difficulty: 12, stat: 'might', onSuccess: 'half' };
    const triggers = [
      on(
        'enemy-leaves-reach',
        [
          { type: 'attack', times: 2 },
          { type: 'pull', cells: 1 },
        ],
        { name: 'Snare', range: 2, reaction: true },
      ),
      on('is-defeated', [{ ...damage('2d6', 'fire'), save }, onSelf({ type: 'revive', healthPercent: 5 })], {
        area: { radius: 1 },
        uses: { per: 'battle' },
      }),
      on(
        'is-damaged',
        [
          { type: 'summon', monsterId: 'dummy', count: 2 },
          { type: 'transform', monsterId: 'dummy' },
        ],
        { if: { self: { healthAtMost: 50 }, damageType: 'fire', chance: 0.25 } },
      ),
      on(
        'hits',
        [
          onSelf({ type: 'shield', dice: '3' }),
          { type: 'use-ability', abilityId: 'zap' },
          { type: 'change-resource', resourceId: 'mana', amount: -2 },
          onSelf({ type: 'reset-cooldown', abilityId: 'zap' }),
        ],
        { if: { critical: true } },
      ),
    ];
    const modifiers = [
      {
        if: { target: { flanked: true, lacksStatus: 'cheered' }, movedAtLeast: 2 },
        advantage: 'own',
        extraDamage: '1d6',
      },
      { if: { melee: false, within: 3, roundAtLeast: 2 }, toBeHit: -2 },
    ];
    expect(examined({ triggers, modifiers, statusImmunities: ['numb'] }).features[0].rules).toEqual([
      'Snare, as an enemy leaves its reach of 2, as a reaction: 2 attacks; a pull of 1 cell',
      'On being defeated, once a battle, in a circle of 1: 2d6 fire damage (save 12 might for half); revival at 5% health on itself',
      'On being damaged if it has at most 50% health and the damage is fire (25% of the time): summons 2 × dummy; becomes dummy',
      'On hitting someone if the blow is critical: a shield of 3 on itself; zap; -2 mana; zap made ready on itself',
      'Advantage on its attacks, 1d6 more damage if the target lacks cheered and the target is flanked and it has moved 2 cells',
      '-2 to be hit if the target is within 3 and the blow is not melee and it is round 2 or later',
      'Immune to numb',
    ]);
  });
});
