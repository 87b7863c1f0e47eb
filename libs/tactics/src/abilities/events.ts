import { z } from 'zod';
import { eventSchema } from '@skald/engine/rules';
import { cellSchema } from '../grid/grid';

const actorId = z.string();

export const abilityEvents = [
  eventSchema('AbilityUsed', "Spends the turn's action. Its effects follow.", {
    actorId,
    abilityId: z.string(),
    targetId: z.string().optional(),
    position: cellSchema.optional(),
    cost: z.object({ resourceId: z.string(), amount: z.int() }).optional(),
    cooldown: z.int(),
  }),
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
] as const;
