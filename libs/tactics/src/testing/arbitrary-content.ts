import fc from 'fast-check';
import { effects, passives } from './arbitrary-effects';
import {
  area,
  between,
  damageType,
  dice,
  idOf,
  idsOf,
  maybe,
  multiplier,
  oneOf,
  rarely,
  savingThrow,
  seldom,
  shape,
  someOf,
  tagged,
} from './arbitrary-parts';
import { filesOf } from './content';

const statusFields = {
  category: oneOf('buff debuff'),
  duration: fc.constantFrom(1, 3, 1000),
  stacking: oneOf('refresh stack block'),
  damagePerTurn: maybe(dice),
  healingPerTurn: maybe(dice),
  stats: fc.record({ speed: between(-6, 6), attack: between(-9, 9), defense: between(-9, 9) }),
  speedMultiplier: multiplier,
  damageDealtMultiplier: multiplier,
  damageTakenMultiplier: multiplier,
  preventsActions: rarely,
  preventsMovement: rarely,
  untargetable: rarely,
  endsOnAttack: rarely,
  ...seldom({
    endsOnSave: fc.record(savingThrow),
    endsOnDamage: fc.constant(true),
    endsWithSource: fc.constant(true),
  }),
  ...passives,
};

const zoneFields = {
  effectType: oneOf('Damage Healing Buff Debuff Terrain Mixed'),
  shape,
  radius: between(1, 6),
  duration: fc.constantFrom(1, 3, 1000),
  affectsFriendly: fc.boolean(),
  affectsEnemy: fc.boolean(),
  damageValue: dice,
  damageType,
  healValue: dice,
  statusEffectId: idOf('status'),
  ...seldom({ monsterTypes: someOf('tag') }),
  terrainModifier: maybe(oneOf('DifficultTerrain BlockingTerrain ObscuredTerrain DangerousTerrain')),
};

const actionFields = {
  range: between(1, 6),
  area: maybe(area),
  rollsToHit: fc.boolean(),
  effects,
};

const target = oneOf('lastTarget allHitTargets self area');
const bonus = fc.oneof(
  tagged('effectType', 'DamageMultiplier', { value: multiplier }),
  tagged('effectType', 'AreaEffect', { value: between(1, 6) }),
  tagged('effectType', 'ExtraDamage', { value: dice, target }),
  tagged('effectType', 'Heal', { value: dice, target }),
  tagged('effectType', 'ApplyStatus', { statusEffectId: idOf('status'), target }),
  tagged('effectType', 'ResetCooldown', { value: idOf('ability') }),
  tagged('effectType', 'RefundResource', { value: maybe(oneOf('3 500%')) }),
);

const step = fc.record({
  abilityId: idOf('ability'),
  targetRequirement: oneOf('any any any self sameTarget differentTarget'),
});

function entries(stem: string, fields: Record<string, fc.Arbitrary<unknown>>, idField = 'id') {
  return fc.tuple(
    ...idsOf(stem).map((id) => fc.record({ [idField]: fc.constant(id), name: fc.constant(id), ...fields })),
  );
}

/** Content files in which anything may feed anything, with a hero class and a monster called `constructor`. */
export const arbitraryContent = fc
  .record({
    statuses: entries('status', statusFields),
    zones: entries('zone', zoneFields, 'zoneId'),
    abilities: entries('ability', {
      ...actionFields,
      target: oneOf('enemy enemy enemy ally ally self self cell cell fallen-ally'),
      ...seldom({ uses: between(1, 2), recharge: between(1, 6), free: fc.constant(true) }),
      cooldown: between(0, 2),
      cost: maybe(fc.constant({ resourceId: 'mana', amount: 4 })),
    }),
    items: entries('item', {
      use: fc.record({ ...actionFields, target: oneOf('enemy enemy ally self fallen-ally') }),
      slot: fc.constant('trinket'),
      ...passives,
    }),
    combos: entries(
      'combo',
      {
        windowTurns: between(1, 3),
        steps: fc
          .array(step, { minLength: 2, maxLength: 3 })
          .map((steps) => steps.map((one, i) => ({ ...one, stepNumber: i + 1 }))),
        bonusEffects: fc.array(bonus, { maxLength: 6 }),
      },
      'comboId',
    ),
    traits: entries('trait', {
      effect: oneOf('None Regeneration Flying Venomous Armored Berserker Summoner'),
      effectValue: between(0, 4),
      summonId: maybe(idOf('monster')),
      ...passives,
    }),
    monsters: entries('monster', {
      baseHealth: between(1, 60),
      baseAttack: between(0, 9),
      baseDefense: between(0, 9),
      baseExperienceValue: between(0, 9),
      aiBehavior: oneOf('Aggressive Defensive Cowardly Support Chaotic'),
      innateTraitIds: someOf('trait'),
      abilityIds: someOf('ability'),
      canHeal: fc.boolean(),
      healAmount: dice,
      range: between(1, 3),
      tags: someOf('tag'),
      ...seldom({ toHit: between(-2, 9), attacks: between(2, 3) }),
      ...passives,
      lootTable: fc.record({ entries: fc.array(fc.record({ itemId: idOf('item') }), { maxLength: 2 }) }),
    }),
    classes: entries('class', {
      might: between(-3, 3),
      finesse: between(-3, 3),
      defense: between(0, 9),
      baseHealth: between(1, 60),
      resources: fc.constant([{ id: 'mana', max: 10, refill: 2 }]),
      abilityIds: fc.constant(idsOf('ability')),
      ...passives,
    }),
  })
  .map(filesOf);
