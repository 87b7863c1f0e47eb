import { contentIdSchema } from '@skald/engine/rules';
import { z } from 'zod';
import { WARGAME_LIMITS } from '../limits';
import { nameSchema, writtenRuleSchema } from '../rules/rule-name';

export const spellSchema = z
  .strictObject({
    id: contentIdSchema,
    name: nameSchema,
    description: z.string().max(1000).optional(),
    range: z.int().min(1).max(WARGAME_LIMITS.inches).describe('In inches'),
    hits: z.int().min(1).max(WARGAME_LIMITS.attacks).optional().describe('The hits that an enemy takes'),
    rules: z
      .array(writtenRuleSchema)
      .max(WARGAME_LIMITS.rulesPerWeapon)
      .optional()
      .describe('The weapon rules of those hits'),
    grants: writtenRuleSchema.optional().describe('The rule that a friend has until the round ends'),
    standard: z.boolean().optional().describe('In content: an army that lists no spells knows this one'),
  })
  .refine(({ hits, grants }) => (hits === undefined) !== (grants === undefined), {
    error: 'must have either hits or grants',
  });
export type Spell = z.infer<typeof spellSchema>;

export function rulesOfSpell({ rules = [], grants }: Spell): string[] {
  return grants === undefined ? rules : [...rules, grants];
}
