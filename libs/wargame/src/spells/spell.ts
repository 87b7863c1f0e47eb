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
    cost: z
      .int()
      .min(1)
      .max(WARGAME_LIMITS.rating)
      .optional()
      .describe('For casters that pay in tokens; 1 by default'),
    targets: z
      .int()
      .min(1)
      .max(WARGAME_LIMITS.spellTargets)
      .optional()
      .describe('The most units that one casting affects; 1 by default'),
    hits: z.int().min(1).max(WARGAME_LIMITS.attacks).optional().describe('The hits that an enemy takes'),
    rules: z
      .array(writtenRuleSchema)
      .max(WARGAME_LIMITS.rulesPerWeapon)
      .optional()
      .describe('The weapon rules of those hits'),
    rollsFaces: z.boolean().optional().describe('Each hit rolls a die, for the rules that ask what it shows'),
    picksModel: z.boolean().optional().describe('The hits go to one model, as a unit of its own'),
    grants: writtenRuleSchema.optional().describe('The rule that a friend gains'),
    hinders: writtenRuleSchema.optional().describe('The rule that an enemy gains'),
    marks: writtenRuleSchema.optional().describe('The rule that friends gain when they attack an enemy'),
    standard: z.boolean().optional().describe('In content: an army that lists no spells knows this one'),
  })
  .refine(({ hits, grants, hinders, marks }) => [hits, grants, hinders, marks].filter(Boolean).length === 1, {
    error: 'must have either hits or grants, or else hinders or marks',
  });
export type Spell = z.infer<typeof spellSchema>;

export const GIFTS = ['grants', 'hinders', 'marks'] as const;

/** The rule that a spell gives, whoever gets it. */
export function giftOf({ grants, hinders, marks }: Spell): string | undefined {
  return grants ?? hinders ?? marks;
}

/** Whom it is cast on. */
export function sideOf({ grants }: Spell): 'friend' | 'enemy' {
  return grants === undefined ? 'enemy' : 'friend';
}

export function rulesOfSpell(spell: Spell): string[] {
  return [spell.rules ?? [], giftOf(spell) ?? []].flat();
}
