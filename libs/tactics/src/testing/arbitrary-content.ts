import fc from 'fast-check';
import { filesOf } from './content';

// A few ids of each kind, so that entries keep referring to each other. `constructor` is a fair id too.
const idsOf = (stem: string) => [`${stem}-1`, `${stem}-2`, 'constructor'];
const idOf = (stem: string) => fc.constantFrom(...idsOf(stem));
const someOf = (stem: string) => fc.shuffledSubarray(idsOf(stem));
const maybe = <Value>(value: fc.Arbitrary<Value>) => fc.option(value, { nil: undefined, freq: 2 });
const between = (min: number, max: number) => fc.integer({ min, max });
const oneOf = (names: string) => fc.constantFrom(...names.split(' '));
const tagged = (field: string, tag: string, fields = {}) =>
  fc.record({ [field]: fc.constant(tag), ...fields });

const dice = oneOf('0 1 1d4 2d6+3 1d4-3 3d10');
const damageType = oneOf('fire cold constructor');
const multiplier = fc.constantFrom(0, 0.333, 1, 2.5, 100);
const rarely = fc.constantFrom(false, false, true);
const shape = oneOf('Circle Square Ring Line Cone');
const on = oneOf('target target self');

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
  terrainModifier: maybe(oneOf('DifficultTerrain BlockingTerrain ObscuredTerrain DangerousTerrain')),
};

const effect = fc.oneof(
  tagged('type', 'damage', { on, dice, damageType, addsWeapon: fc.boolean() }),
  tagged('type', 'heal', { on, dice }),
  tagged('type', 'apply-status', {
    on,
    statusId: idOf('status'),
    chance: fc.constantFrom(0, 0.0005, 0.5, 1),
  }),
  tagged('type', 'remove-status', { on, category: oneOf('buff debuff') }),
  tagged('type', 'create-zone', { zoneId: idOf('zone') }),
  tagged('type', 'move-user'),
);

const actionFields = {
  range: between(1, 6),
  area: maybe(fc.record({ shape, radius: between(1, 3), affects: maybe(oneOf('enemies allies everyone')) })),
  rollsToHit: fc.boolean(),
  effects: fc.uniqueArray(effect, { minLength: 1, maxLength: 5, selector: ({ type }) => type }),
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
      target: oneOf('enemy ally self cell'),
      cooldown: between(0, 2),
      cost: maybe(fc.constant({ resourceId: 'mana', amount: 4 })),
    }),
    items: entries('item', { use: fc.record({ ...actionFields, target: oneOf('enemy ally self') }) }),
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
      lootTable: fc.record({ entries: fc.array(fc.record({ itemId: idOf('item') }), { maxLength: 2 }) }),
    }),
    classes: entries('class', {
      might: between(-3, 3),
      finesse: between(-3, 3),
      defense: between(0, 9),
      baseHealth: between(1, 60),
      resources: fc.constant([{ id: 'mana', max: 10, refill: 2 }]),
      abilityIds: fc.constant(idsOf('ability')),
    }),
  })
  .map(filesOf);
