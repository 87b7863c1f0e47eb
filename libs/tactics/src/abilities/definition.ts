import { z } from 'zod';
import { contentIdSchema } from '@skald/engine/rules';
import { labelFields, rangeSchema } from '../content/fields';
import { withoutUndefined } from '../content/references';
import type { References } from '../content/references';
import { checkRadius, radiusSchema, shapeSchema } from '../grid/shapes';
import { effectsSchema, resolveEffects } from './effect-definition';

/** The id under which a monster with `canHeal` heals. */
export const INNATE_HEALING = 'innate-healing';

const areaSchema = z
  .strictObject({
    shape: shapeSchema.default('Circle'),
    radius: radiusSchema,
    affects: z
      .enum(['enemies', 'allies', 'everyone'])
      .optional()
      .describe('By default allies for a helpful ability, and enemies for any other'),
  })
  .superRefine(checkRadius);

/** What abilities, items and plain attacks have in common. */
export const actionSchema = z.strictObject({
  target: z.enum(['enemy', 'ally', 'self', 'cell']),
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
});
export type AbilityDefinition = z.infer<typeof abilitySchema>;

export function resolveAbility(ability: AbilityDefinition, references: References): AbilityDefinition {
  const { cost } = ability;
  const isPayable =
    cost && references.at('cost', 'resourceId').defines('resource', cost.resourceId, 'the cost is left out');
  return withoutUndefined({
    ...ability,
    cost: isPayable ? cost : undefined,
    effects: resolveEffects(ability.effects, references.at('effects')),
  });
}
