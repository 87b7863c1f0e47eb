import { z } from 'zod';
import { contentIdSchema, diceNotationSchema } from '@skald/engine/rules';
import { actionSchema } from '../abilities/definition';
import { resolveEffects } from '../abilities/effect-definition';
import {
  labelFields,
  rangeSchema,
  rejectField,
  requireField,
  resistancesSchema,
  statChangesSchema,
} from '../content/fields';
import { withoutUndefined } from '../content/references';
import type { References } from '../content/references';
import { DEFAULT_DAMAGE_TYPE } from '../damage/definition';
import { hasPassives, passiveFields } from '../passives/definition';
import { EQUIPMENT_SLOTS } from './equipment';

export const itemSchema = z
  .strictObject({
    id: contentIdSchema,
    ...labelFields,
    slot: z.enum(EQUIPMENT_SLOTS).optional().describe('Where it is worn'),
    damageDice: diceNotationSchema.optional().describe('Of a weapon'),
    damageType: contentIdSchema.default(DEFAULT_DAMAGE_TYPE),
    range: rangeSchema.default(1).describe('Of a weapon'),
    stats: statChangesSchema.prefault({}).describe('Added while it is worn'),
    resistances: resistancesSchema.default({}),
    use: actionSchema
      .extend({ target: z.enum(['enemy', 'ally', 'self', 'fallen-ally']).default('ally') })
      .optional()
      .describe('What `use-item` does, which uses one up'),
    ...passiveFields,
  })
  .superRefine((item, context) => {
    const { slot, damageDice, stats, resistances } = item;
    if (!slot && hasPassives(item)) requireField(context, 'slot', 'for an item with triggers or passives');
    if (slot === 'weapon' && damageDice === undefined) requireField(context, 'damageDice', 'for a weapon');
    if (slot !== 'weapon' && damageDice !== undefined) {
      rejectField(context, 'slot', 'must be weapon for an item with damageDice');
    } else if (!slot && [...Object.values(stats), ...Object.values(resistances)].some(Boolean)) {
      requireField(context, 'slot', 'for an item with stats or resistances');
    }
  });
export type ItemDefinition = z.infer<typeof itemSchema>;

export function resolveItem(item: ItemDefinition, references: References): ItemDefinition {
  const { use } = item;
  return withoutUndefined({
    ...item,
    damageType: references.at('damageType').damageType(item.damageType),
    resistances: references.at('resistances').resistances(item.resistances),
    use: use && { ...use, effects: resolveEffects(use.effects, references.at('use', 'effects')) },
  });
}
