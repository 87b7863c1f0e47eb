import { z } from 'zod';
import { eventSchema } from '@skald/engine/rules';
import { combatantSchema } from '../battle/state';
import { cellSchema } from '../grid/grid';

const actorId = z.string();

export const turnEvents = [
  eventSchema('CombatantSpawned', 'A member takes its place, or a monster is summoned.', {
    combatant: combatantSchema,
    turnIndex: z.int().describe('Where it goes into `turnOrder`'),
    initiativeRoll: z.int().optional().describe('The d20; a summon rolls none'),
  }),
  eventSchema('RoundStarted', 'A round begins.', { round: z.int() }),
  eventSchema('TurnStarted', 'A turn begins, and its combatant stops defending.', { actorId }),
  eventSchema('TurnEnded', 'A turn ends, and what its combatant bears counts down.', {
    actorId,
    reason: z.enum(['ended', 'stunned', 'defeated', 'fled', 'conceded']),
    statuses: z
      .array(z.object({ statusId: z.string(), remainingDuration: z.int() }))
      .optional()
      .describe('What is left of each status; absent when it has none'),
    cooldowns: z
      .array(z.object({ abilityId: z.string(), remaining: z.int() }))
      .optional()
      .describe('The cooldowns that go on; absent when it had none'),
  }),
  eventSchema('CombatantMoved', 'A move, or the part of one up to the edge of a zone.', {
    actorId,
    path: z.array(cellSchema).describe('Each cell stepped on; the last is where it now is'),
    cost: z.int(),
    manner: z
      .enum(['leap', 'step-back'])
      .optional()
      .describe("Absent for a walk. `step-back` follows a move that was stopped on an ally's cell"),
  }),
  eventSchema('CombatantDefended', 'Spends the action to take half damage.', { actorId }),
  eventSchema('CombatantFled', 'Leaves the fight.', { combatantId: z.string() }),
  eventSchema('TeamConceded', 'All of the team leave the fight.', { teamId: z.string() }),
  eventSchema('CommandCutShort', 'The command has grown too large, and its further effects are lost.', {}),
] as const;
