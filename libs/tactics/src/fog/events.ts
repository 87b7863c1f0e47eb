import { z } from 'zod';
import { eventSchema } from '@skald/engine/rules';
import { combatantSchema, zoneSchema } from '../battle/state';

const by = z
  .array(z.string())
  .optional()
  .describe(
    'The teams, and `spectators`, for whom this is so. Only they are shown it, and without this field',
  );

export const fogEvents = [
  eventSchema(
    'CombatantListed',
    'In fog of war, other sides learn that a newcomer has a place in the order.',
    {
      combatantId: z.string(),
      teamId: z.string(),
      turnIndex: z.int(),
    },
  ),
  eventSchema('CombatantSighted', 'An enemy comes into sight.', {
    combatant: combatantSchema.describe('As an enemy sees it: with no items, resources or cooldowns'),
    by,
  }),
  eventSchema('CombatantLost', 'An enemy goes out of sight.', { combatantId: z.string(), by }),
  eventSchema('ZoneSighted', "More or less of another side's zone, or of a hazard, is in sight.", {
    zone: zoneSchema.describe('An audience is shown the cells that it now sees, which may be none'),
    sights: z
      .record(z.string(), z.string())
      .optional()
      .describe('Of the audiences for whom it has changed. Only they are shown it, and without this field'),
  }),
] as const;
