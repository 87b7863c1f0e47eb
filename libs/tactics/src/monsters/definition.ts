import { z } from 'zod';
import { alsoCalled, contentIdSchema, diceNotationSchema, withFallback } from '@skald/engine/rules';
import {
  colorSchema,
  healthSchema,
  idListSchema,
  labelFields,
  modifierSchema,
  multiplierSchema,
  nameSchema,
  proseSchema,
  rangeSchema,
  rejectField,
  requireField,
  resistancesSchema,
  sortOrderSchema,
  speedSchema,
  statSchema,
  weightSchema,
} from '../content/fields';
import { withoutUndefined } from '../content/references';
import type { References } from '../content/references';
import { DEFAULT_DAMAGE_TYPE } from '../damage/definition';
import { TACTICS_LIMITS } from '../limits';
import { lootTableSchema, resolveLootTable } from '../loot/definition';
import { passiveFields } from '../passives/definition';

export const DEFAULT_TIER = 'common';

export const behaviorSchema = z.enum(['Aggressive', 'Defensive', 'Cowardly', 'Support', 'Chaotic']);
export type Behavior = z.infer<typeof behaviorSchema>;

const syllablesSchema = z.array(z.string().min(1).max(24)).min(1).max(200);

const nameGeneratorSchema = z.strictObject({
  prefixes: syllablesSchema,
  suffixes: syllablesSchema,
  titleFormat: nameSchema.default('{0} the {1}').describe("{0} is the drawn name, and {1} the monster's"),
});
export type NameGenerator = z.infer<typeof nameGeneratorSchema>;

export const monsterSchema = z
  .strictObject({
    id: contentIdSchema,
    ...labelFields,
    examineText: proseSchema,
    baseHealth: healthSchema,
    baseAttack: statSchema,
    baseDefense: statSchema,
    baseExperienceValue: alsoCalled(z.int().min(0).max(1_000_000).default(0), 'experienceValue'),
    aiBehavior: alsoCalled(withFallback(behaviorSchema.default('Aggressive'), 'Aggressive'), 'behavior'),
    tags: idListSchema(16),
    spawnWeight: weightSchema.default(100),
    possibleTiers: z.array(contentIdSchema).max(16).default([DEFAULT_TIER]),
    possibleTraits: idListSchema(16),
    innateTraitIds: idListSchema(8).describe('Traits that it has at any tier, beside those that are drawn'),
    baseResistances: resistancesSchema.default({}),
    nameGenerator: nameGeneratorSchema.optional(),
    initiativeModifier: modifierSchema.default(0),
    speed: speedSchema.default(4),
    damageDice: diceNotationSchema.default('1d6'),
    damageType: contentIdSchema.default(DEFAULT_DAMAGE_TYPE),
    range: rangeSchema.default(1).describe('Of its plain attack'),
    toHit: modifierSchema.optional().describe('Its bonus to hit, in place of half its attack'),
    attacks: z
      .int()
      .min(1)
      .max(TACTICS_LIMITS.attacks)
      .optional()
      .describe('The rolls in its plain attack; 1 by default'),
    abilityIds: idListSchema(24),
    canHeal: z.boolean().default(false),
    healAmount: z.union([z.int().min(0).max(1_000_000), diceNotationSchema]).optional(),
    lootTable: lootTableSchema.optional(),
    lootTableId: contentIdSchema.optional(),
    ...passiveFields,
  })
  .superRefine(({ canHeal, healAmount, lootTable, lootTableId }, context) => {
    if (canHeal && healAmount === undefined) requireField(context, 'healAmount', 'when canHeal is true');
    if (lootTable && lootTableId !== undefined) {
      rejectField(context, 'lootTableId', 'cannot be given together with lootTable');
    }
  });
export type MonsterDefinition = z.infer<typeof monsterSchema>;

export const tierSchema = z.strictObject({
  id: contentIdSchema,
  ...labelFields,
  namePrefix: nameSchema.optional(),
  healthMultiplier: multiplierSchema.default(1),
  attackMultiplier: multiplierSchema.default(1),
  defenseMultiplier: multiplierSchema.default(1),
  experienceMultiplier: multiplierSchema.default(1),
  lootMultiplier: multiplierSchema.default(1),
  color: colorSchema,
  spawnWeight: weightSchema.default(100),
  traitCount: z.int().min(0).max(8).default(0),
  generatesUniqueName: z.boolean().default(false),
  randomSpawn: z.boolean().default(true).describe('False for a tier that is only ever placed by name'),
  sortOrder: sortOrderSchema,
});
export type TierDefinition = z.infer<typeof tierSchema>;

export function resolveMonster(monster: MonsterDefinition, references: References): MonsterDefinition {
  if (!monster.canHeal && monster.healAmount) {
    references.at('healAmount').warn('does nothing unless canHeal is true');
  }
  const tiers = references.at('possibleTiers').list('tier', monster.possibleTiers);
  return withoutUndefined({
    ...monster,
    possibleTiers: tiers.length > 0 ? tiers : [DEFAULT_TIER],
    possibleTraits: references.at('possibleTraits').list('trait', monster.possibleTraits),
    innateTraitIds: references.at('innateTraitIds').list('trait', monster.innateTraitIds),
    baseResistances: references.at('baseResistances').resistances(monster.baseResistances),
    damageType: references.at('damageType').damageType(monster.damageType),
    abilityIds: references.at('abilityIds').list('ability', monster.abilityIds),
    lootTable: monster.lootTable && resolveLootTable(monster.lootTable, references.at('lootTable')),
    lootTableId: references.at('lootTableId').optional('loot table', monster.lootTableId),
  });
}
