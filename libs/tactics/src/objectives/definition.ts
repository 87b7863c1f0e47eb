import { z } from 'zod';
import { idSchema, LIMITS } from '@skald/engine/rules';
import { cellSchema } from '../grid/grid';
import { TACTICS_LIMITS } from '../limits';

const teamId = idSchema;
const combatantIds = z.array(idSchema).min(1).max(TACTICS_LIMITS.combatants);

export const objectiveSchema = z
  .discriminatedUnion('type', [
    z
      .strictObject({ type: z.literal('survive'), teamId, rounds: z.int().min(1).max(LIMITS.rounds) })
      .describe('Wins if its side is still standing as this round ends'),
    z
      .strictObject({
        type: z.literal('reach'),
        teamId,
        cells: z.array(cellSchema).min(1).max(1000),
        combatantIds: combatantIds
          .optional()
          .describe("The team's members by default, without their summons"),
      })
      .describe('Wins when all of those who stand, and at least one, are on these cells'),
    z
      .strictObject({ type: z.literal('defeat'), teamId, combatantIds })
      .describe('Wins when all of these are defeated'),
    z
      .strictObject({ type: z.literal('protect'), teamId, combatantIds })
      .describe('Loses when one of these is defeated'),
  ])
  .meta({ id: 'TacticsObjective' });
export type Objective = z.infer<typeof objectiveSchema>;
