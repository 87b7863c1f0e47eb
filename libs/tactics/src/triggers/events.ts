import { z } from 'zod';
import { eventSchema } from '@skald/engine/rules';
import { chanceRollSchema } from '../battle/rolls';
import { triggerUseSchema } from '../battle/state';
import { featureFields, originFields } from '../damage/events';
import { momentSchema } from './definition';

export const triggerEvents = [
  eventSchema('TriggerFired', 'A trigger takes effect. Its effects follow.', {
    actorId: z.string().describe('Its bearer'),
    ...featureFields,
    index: z.int().describe("Its place in that entry's `triggers`"),
    when: momentSchema,
    targetId: z.string().optional(),
    reaction: z.literal(true).optional().describe("It spends its bearer's reaction of this round"),
    used: triggerUseSchema.optional().describe('For a trigger with `uses`'),
  }),
  eventSchema('ChanceRolled', 'The `chance` of an `if` is rolled.', {
    actorId: z.string().describe('The bearer or user'),
    ...originFields,
    chance: chanceRollSchema,
  }),
] as const;
