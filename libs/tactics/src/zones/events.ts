import { z } from 'zod';
import { eventSchema } from '@skald/engine/rules';
import { zoneSchema } from '../battle/state';

const zone = {
  zoneInstanceId: z.string(),
  zoneId: z.string(),
  casterId: z.string().describe('Empty for a hazard'),
};
const zoneAndTarget = { ...zone, targetId: z.string() };

export const zoneEvents = [
  eventSchema('ZoneCreated', 'A zone is laid on the board.', {
    ...zone,
    ...zoneSchema.omit({ id: true }).shape,
  }),
  eventSchema('ZoneEntered', 'Someone whom the zone affects is now inside it.', zoneAndTarget),
  eventSchema('ZoneExited', 'Someone whom the zone affects has moved out of it.', zoneAndTarget),
  eventSchema('ZoneTicked', 'A zone acts on someone. Its effects follow.', {
    ...zoneAndTarget,
    damage: z
      .int()
      .optional()
      .describe('From rules version 2, the `amount` of the `DamageDealt` that follows'),
    healing: z.int().optional().describe('From rules version 2, the `amount` of the `Healed` that follows'),
  }),
  eventSchema('SaveRolled', "A roll against a Terrain zone's status.", {
    ...zoneAndTarget,
    roll: z.int().describe('The d20'),
    bonus: z.int(),
    needed: z.int(),
    saved: z.boolean(),
  }),
  eventSchema('ZoneAged', "Its caster's place in the order has come up.", {
    ...zone,
    remainingDuration: z.int(),
  }),
  eventSchema('ZoneExpired', 'A zone ends, and nobody is inside it any more.', {
    ...zone,
    reason: z.enum(['expired', 'dismissed', 'replaced']),
    by: z
      .array(z.string())
      .optional()
      .describe('In the whole log of a fogged battle: the audiences that are shown this'),
  }),
] as const;
