import { z } from 'zod';
import { eventSchema } from '@skald/engine/rules';
import { causeFields } from '../damage/events';
import { cellSchema } from '../grid/grid';

const actorId = z.string();

export const abilityEvents = [
  eventSchema(
    'AbilityUsed',
    "Spends the turn's action, unless it is `free` or `triggered`. Its effects follow.",
    {
      actorId,
      abilityId: z.string(),
      targetId: z.string().optional(),
      position: cellSchema.optional(),
      cost: z.object({ resourceId: z.string(), amount: z.int() }).optional(),
      cooldown: z.int(),
      free: z.literal(true).optional(),
      triggered: z
        .literal(true)
        .optional()
        .describe('It is the effect of a trigger or of another ability, and spends nothing'),
      usesLeft: z.int().optional(),
      recharge: z.int().optional().describe('What a d6 must now show to make it ready'),
    },
  ),
  eventSchema('ItemUsed', "Spends the turn's action and one of the item. Its effects follow.", {
    actorId,
    characterId: z.string().optional(),
    itemId: z.string(),
    targetId: z.string(),
  }),
  eventSchema('ResourceRegained', 'A resource refills, or a combo refunds it.', {
    actorId,
    resourceId: z.string(),
    amount: z.int(),
    current: z.int(),
    comboId: z.string().optional(),
  }),
  eventSchema('CooldownReset', 'A combo makes an ability ready again.', {
    actorId,
    abilityId: z.string(),
    comboId: z.string(),
  }),
  eventSchema('RechargeRolled', "A roll, as its user's turn starts, to make an ability ready again.", {
    actorId,
    abilityId: z.string(),
    roll: z.int().describe('The d6'),
    needed: z.int(),
    recharged: z.boolean(),
  }),
  eventSchema('AbilityReadied', "An effect ends an ability's cooldown and recharge.", {
    ...causeFields,
    abilityId: z.string(),
  }),
  eventSchema('ResourceChanged', 'An effect adds to a resource, or takes from it.', {
    ...causeFields,
    resourceId: z.string(),
    amount: z.int(),
    current: z.int(),
  }),
  eventSchema('SavingThrowRolled', 'A roll against an effect, or to end a status.', {
    ...causeFields,
    statusId: z.string().optional().describe('The status that it would end'),
    stat: z.string().optional(),
    roll: z.int().describe('The d20'),
    bonus: z.int(),
    needed: z.int(),
    saved: z.boolean(),
  }),
] as const;
