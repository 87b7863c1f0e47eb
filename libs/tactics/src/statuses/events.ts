import { z } from 'zod';
import { eventSchema } from '@skald/engine/rules';
import { chanceRollSchema } from '../battle/rolls';
import { activeStatusSchema } from '../battle/state';
import { causeFields } from '../damage/events';

export const statusEvents = [
  eventSchema('StatusApplied', 'A status is gained, refreshed or stacked. The fields give it as it now is.', {
    ...causeFields,
    ...activeStatusSchema.shape,
    chance: chanceRollSchema.optional(),
  }),
  eventSchema('StatusResisted', 'A status does not land.', {
    ...causeFields,
    statusId: z.string(),
    chance: chanceRollSchema.optional().describe('Absent when no roll could have landed it'),
    limit: z.int().optional().describe('Present when the target bears this many statuses, which is the most'),
    immune: z.literal(true).optional(),
  }),
  eventSchema('StatusRemoved', 'A status ends.', {
    targetId: z.string(),
    statusId: z.string(),
    reason: z.enum(['expired', 'removed', 'attacked', 'zone', 'aura', 'saved', 'damaged', 'source-gone']),
  }),
  eventSchema('AuraExited', 'No aura holds a status on someone any more.', {
    targetId: z.string(),
    statusId: z.string(),
  }),
] as const;
