import fc from 'fast-check';
import { momentSchema } from '../triggers/definition';
import {
  affects,
  area,
  between,
  damageType,
  dice,
  idOf,
  maybe,
  multiplier,
  oneOf,
  rarely,
  savingThrow,
  seldom,
  someOf,
  tagged,
} from './arbitrary-parts';

/** With one or two of the fields, since a condition with many never holds. */
const fewOf = (fields: Record<string, fc.Arbitrary<unknown>>) =>
  fc
    .shuffledSubarray(Object.entries(fields), { minLength: 1, maxLength: 2 })
    .chain((chosen) => fc.record(Object.fromEntries(chosen)));

const description = fewOf({
  healthAtMost: between(30, 100),
  healthAtLeast: between(0, 70),
  hasStatus: idOf('status'),
  lacksStatus: idOf('status'),
  tag: idOf('tag'),
  flanked: fc.boolean(),
});

const condition = fewOf({
  self: description,
  target: description,
  within: between(0, 3),
  movedAtLeast: between(0, 2),
  melee: fc.boolean(),
  critical: fc.boolean(),
  damageType,
  abilityId: idOf('ability'),
  roundAtLeast: between(1, 3),
  chance: fc.constantFrom(0, 0.5, 0.9),
});

const guards = seldom({ if: condition, save: fc.record({ ...savingThrow, onSuccess: oneOf('none half') }) });
const landing = { ...guards, on: oneOf('target target self') };
const shove = { ...landing, cells: between(1, 4), collisionDice: maybe(dice) };

const effect = fc.oneof(
  {
    weight: 4,
    arbitrary: tagged('type', 'damage', {
      ...landing,
      dice,
      damageType,
      addsWeapon: fc.boolean(),
      ...seldom({ drain: fc.constantFrom(0.5, 1) }),
    }),
  },
  {
    weight: 4,
    arbitrary: tagged('type', 'apply-status', {
      ...landing,
      statusId: idOf('status'),
      chance: fc.constantFrom(0, 0.0005, 0.5, 1, 1),
    }),
  },
  { weight: 2, arbitrary: tagged('type', 'create-zone', { ...guards, zoneId: idOf('zone') }) },
  tagged('type', 'heal', { ...landing, dice }),
  tagged('type', 'remove-status', { ...landing, category: oneOf('buff debuff') }),
  tagged('type', 'move-user', guards),
  tagged('type', 'attack', { ...landing, times: between(1, 3) }),
  tagged('type', 'use-ability', { ...landing, abilityId: idOf('ability') }),
  tagged('type', 'push', shove),
  tagged('type', 'pull', shove),
  tagged('type', 'shield', { ...landing, dice }),
  tagged('type', 'revive', { ...landing, healthPercent: between(1, 100) }),
  tagged('type', 'summon', { ...landing, monsterId: idOf('monster'), count: between(1, 2) }),
  tagged('type', 'transform', { ...landing, monsterId: idOf('monster') }),
  tagged('type', 'change-resource', { ...landing, resourceId: fc.constant('mana'), amount: between(-9, 9) }),
  tagged('type', 'reset-cooldown', { ...landing, abilityId: idOf('ability') }),
);

export const effects = fc.uniqueArray(effect, { minLength: 1, maxLength: 5, selector: ({ type }) => type });

const trigger = fc.record({
  when: fc.constantFrom(...momentSchema.options),
  reaction: rarely,
  effects,
  ...seldom({
    if: condition,
    uses: fc.record({ times: between(1, 2), per: oneOf('turn round battle') }),
    range: between(1, 3),
    area,
  }),
});

const modifier = fc.record(
  seldom({
    if: condition,
    toHit: between(-5, 5),
    toBeHit: between(-5, 5),
    advantage: oneOf('own against'),
    disadvantage: oneOf('own against'),
    extraDamage: dice,
    damageMultiplier: multiplier,
  }),
);

export const passives = seldom({
  triggers: fc.array(trigger, { minLength: 1, maxLength: 4 }),
  modifiers: fc.array(modifier, { minLength: 1, maxLength: 2 }),
  aura: fc.record({ radius: between(1, 3), affects, statusId: idOf('status') }),
  statusImmunities: someOf('status'),
  grantsAbilityIds: someOf('ability'),
});
