import fc from 'fast-check';
import { Refusal } from '@skald/engine/rules';
import { planAction } from '../abilities/plan';
import {
  ability,
  at,
  bearer,
  bearing,
  but,
  damage,
  dummy,
  given,
  having,
  monster,
  monsterEntry,
  on,
  onSelf,
  pitAt,
  status,
  statusEntry,
  zoneEntry,
} from '../testing';
import { seldom } from '../testing/arbitrary-parts';
import { Budget } from './budget';
import { tallyTogether } from './odds';
import { areTargetsSeparate, tallySeparately } from './separate-targets';

// Few and small dice, so that the whole board can be counted, and many ways for one target's fate to reach another.
const conditions = [
  { self: { healthAtMost: 99 } },
  { target: { healthAtLeast: 100 } },
  { target: { flanked: true } },
  { self: { hasStatus: 'gift' } },
  { within: 1 },
  { movedAtLeast: 1 },
];
const triggers = ['is-damaged', 'ally-defeated', 'defeats', 'turn-start'].map((when) => [
  on(when, [damage('1')], { area: { radius: 2, affects: 'everyone' } }),
]);
const passives = fc.oneof(
  fc.constant({}),
  fc.constantFrom(...conditions).map((condition) => ({ modifiers: [{ if: condition, extraDamage: '1' }] })),
  fc.constant({ aura: { radius: 1, statusId: 'gift', affects: 'everyone' } }),
  fc.oneof(
    fc.constant({}),
    fc.constantFrom(...triggers).map((list) => ({ triggers: list })),
  ),
);
const save = { difficulty: 11, onSuccess: 'half' };
const effect = fc.constantFrom<object>(
  { ...damage('2'), save },
  onSelf(damage('1d2')),
  onSelf({ type: 'heal', dice: '2' }),
  { ...damage('1'), drain: 1 },
  { type: 'shield', dice: '1' },
  status('gift', { chance: 0.5 }),
  { type: 'remove-status', statusId: 'gift' },
  { type: 'create-zone', zoneId: 'haze' },
  { type: 'move-user' },
);
const encounter = fc.record({
  effects: fc.uniqueArray(effect, { maxLength: 2 }),
  affects: fc.constantFrom('enemies', 'everyone'),
  user: passives,
  victim: passives,
  gift: passives,
  ...seldom({ hazard: fc.constantFrom(pitAt(2, 1, 'haze')), statuses: fc.constant(['gift']) }),
});

it('targets that are said to be separate have the odds that counting the whole board gives', () => {
  let separate = 0;
  fc.assert(
    fc.property(encounter, ({ effects, affects, user, victim, gift, hazard, statuses }) => {
      const content = bearing(
        { baseHealth: 30, ...victim },
        {
          abilities: [
            ability('spell', 'enemy', [...effects, damage('1d2')], {
              area: { shape: 'Square', radius: 1, affects },
            }),
          ],
          monsters: [monsterEntry('mage', { abilityIds: ['spell'], ...user })],
          statuses: [statusEntry('gift', { damageTakenMultiplier: 2, endsOnDamage: true, ...gift })],
          zones: [
            zoneEntry('haze', {
              effectType: 'Mixed',
              statusEffectId: 'gift',
              damageValue: '1d2',
              affectsFriendly: true,
            }),
          ],
        },
      );
      const scene = given(
        at(0, 1, monster('mage', { team: 'heroes', statuses })),
        at(3, 1, having(bearer, { health: 3 })),
        at(4, 1, but(bearer, { id: 'twin', statuses })),
        at(5, 1, but(dummy, { team: 'heroes' })),
        content,
        { zones: hazard ? [hazard] : [] },
      );
      const plan = planAction(scene, scene.of(monster('mage')), {
        type: 'use-ability',
        actorId: 'mage',
        abilityId: 'spell',
        targetId: 'bearer',
      });
      if (plan instanceof Refusal || !areTargetsSeparate(scene, plan, plan.reached)) return;
      separate += 1;
      const [apart, together] = [tallySeparately, tallyTogether].map((tally) =>
        [...tally(scene, plan, plan.reached, new Budget(Infinity))].map(([id, fates]) => fates.odds(id)),
      );
      expect(apart).toEqual(together);
    }),
    { numRuns: 60 },
  );
  expect(separate).toBeGreaterThan(15);
});
