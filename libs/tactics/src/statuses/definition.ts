import { z } from 'zod';
import { contentIdSchema, diceNotationSchema } from '@skald/engine/rules';
import {
  idListSchema,
  labelFields,
  multiplierSchema,
  resistancesSchema,
  savingThrowSchema,
  statChangesSchema,
  statusCategorySchema,
  turnsSchema,
} from '../content/fields';
import type { References } from '../content/references';
import { DEFAULT_DAMAGE_TYPE } from '../damage/definition';
import { passiveFields } from '../passives/definition';

export const statusSchema = z.strictObject({
  id: contentIdSchema,
  ...labelFields,
  category: statusCategorySchema,
  duration: turnsSchema.describe("In its bearer's turns"),
  stacking: z.enum(['refresh', 'stack', 'block']).default('refresh'),
  maxStacks: z.int().min(1).max(10).default(3).describe('The cap, when `stacking` is `stack`'),
  damagePerTurn: diceNotationSchema.optional().describe('For each stack'),
  damageType: contentIdSchema.default(DEFAULT_DAMAGE_TYPE),
  healingPerTurn: diceNotationSchema.optional().describe('For each stack'),
  stats: statChangesSchema.prefault({}).describe('Added for each stack'),
  resistances: resistancesSchema.default({}),
  speedMultiplier: multiplierSchema.default(1),
  damageDealtMultiplier: multiplierSchema.default(1),
  damageTakenMultiplier: multiplierSchema.default(1),
  damageTakenTypes: idListSchema(16).describe('The types that `damageTakenMultiplier` is for; empty for all'),
  preventsActions: z.boolean().default(false),
  preventsMovement: z.boolean().default(false),
  untargetable: z.boolean().default(false).describe('Enemies cannot single the bearer out'),
  endsOnAttack: z.boolean().default(false),
  endsOnSave: savingThrowSchema.optional().describe("Rolled as its bearer's turn ends"),
  endsOnDamage: z.boolean().optional(),
  endsWithSource: z.boolean().optional().describe('When whoever applied it leaves the fight'),
  ...passiveFields,
});
export type StatusDefinition = z.infer<typeof statusSchema>;

export function resolveStatus(status: StatusDefinition, references: References): StatusDefinition {
  const takenTypes = status.damageTakenTypes.map((id, i) =>
    references.at('damageTakenTypes', i).damageType(id),
  );
  return {
    ...status,
    damageType: references.at('damageType').damageType(status.damageType),
    resistances: references.at('resistances').resistances(status.resistances),
    damageTakenTypes: [...new Set(takenTypes)],
  };
}
