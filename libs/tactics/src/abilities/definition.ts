import { z } from 'zod';
import { contentIdSchema } from '@skald/engine/rules';
import { affectedSchema, labelFields, rangeSchema } from '../content/fields';
import { withoutUndefined } from '../content/references';
import type { References } from '../content/references';
import { checkRadius, radiusSchema, shapeSchema } from '../grid/shapes';
import { effectsSchema, resolveEffects } from './effect-definition';

/** The id under which a monster with `canHeal` heals. */
export const INNATE_HEALING = 'innate-healing';

export const areaSchema = z
  .strictObject({
    shape: shapeSchema.default('Circle'),
    radius: radiusSchema,
    affects: affectedSchema
      .optional()
      .describe('By default allies for a helpful ability, and enemies for any other'),
  })
  .superRefine(checkRadius);

/** What abilities, items and plain attacks have in common. */
export const actionSchema = z.strictObject({
  target: z.enum(['enemy', 'ally', 'self', 'cell', 'fallen-ally']),
  range: rangeSchema.default(1),
  area: areaSchema.optional(),
  rollsToHit: z.boolean().default(false),
  effects: effectsSchema,
});
export type Action = z.infer<typeof actionSchema>;

export const abilitySchema = z.strictObject({
  id: contentIdSchema.refine((id) => id !== INNATE_HEALING, 'is kept for monsters with canHeal'),
  ...labelFields,
  ...actionSchema.shape,
  cost: z
    .strictObject({ resourceId: contentIdSchema, amount: z.int().min(1).max(10_000) })
    .optional()
    .describe('Paid by heroes only'),
  cooldown: z.int().min(0).max(1000).default(0).describe("Bars this many of the user's next turns"),
  uses: z.int().min(1).max(1000).optional().describe('Times a battle'),
  recharge: z
    .int()
    .min(1)
    .max(6)
    .optional()
    .describe("Once used, it is ready again on this or more on a d6, as its user's turn starts"),
  free: z.boolean().optional().describe('Does not spend the action, and can be used once a turn'),
});
export type AbilityDefinition = z.infer<typeof abilitySchema>;

export function resolveAbility(ability: AbilityDefinition, references: References): AbilityDefinition {
  const { cost, target, effects } = ability;
  if (target === 'fallen-ally' && !effects.some(({ type }) => type === 'revive')) {
    references.at('target').warn('is fallen-ally, and nothing but a revive lands on the fallen');
  }
  if (target === 'ally' && !ability.area && effects.some((effect) => effect.type === 'revive')) {
    references.at('target').warn('is ally, which means one who stands; a revive needs fallen-ally');
  }
  effects.forEach((effect, i) => {
    if (effect.type === 'use-ability' && effect.abilityId === ability.id) {
      references
        .at('effects', i, 'abilityId')
        .warn('does nothing, since an ability is never used within itself');
    }
  });
  const isPayable =
    cost && references.at('cost', 'resourceId').defines('resource', cost.resourceId, 'the cost is left out');
  return withoutUndefined({
    ...ability,
    cost: isPayable ? cost : undefined,
    effects: resolveEffects(ability.effects, references.at('effects')),
  });
}
