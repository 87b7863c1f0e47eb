import { z } from 'zod';
import { eventSchema } from '@skald/engine/rules';
import { combatantSchema } from '../battle/state';
import { cellSchema } from '../grid/grid';

const actorId = z.string();

export const turnEvents = [
  eventSchema('CombatantSpawned', 'A member takes its place or arrives, or a monster is summoned.', {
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
  eventSchema('CombatantMoved', 'A move, or the part of one up to where something happens.', {
    actorId,
    path: z.array(cellSchema).describe('Each cell stepped on; the last is where it now is'),
    cost: z.int(),
    manner: z
      .enum(['leap', 'step-back', 'push', 'pull'])
      .optional()
      .describe("Absent for a walk. `step-back` follows a move that was stopped on an ally's cell"),
    byId: z.string().optional().describe('Who pushed or pulled it'),
  }),
  eventSchema('CombatantCollided', 'Something stops a push or a pull, or in fog of war a move or a leap.', {
    combatantId: z.string(),
    obstacle: z.enum(['wall', 'edge', 'zone', 'combatant']),
    obstacleId: z.string().optional().describe('Of the combatant'),
    cost: z.int().optional().describe('For a move or a leap: the movement that the failed step spends'),
  }),
  eventSchema('CombatantTransformed', 'A monster becomes another.', {
    combatantId: z.string(),
    formerName: z.string(),
    form: combatantSchema.pick({
      monsterId: true,
      name: true,
      health: true,
      maxHealth: true,
      attack: true,
      defense: true,
      speed: true,
      initiativeModifier: true,
      resistances: true,
      tags: true,
      abilityIds: true,
      behavior: true,
      traitIds: true,
      experienceValue: true,
    }),
  }),
  eventSchema('CombatantDefended', 'Spends the action to take half damage.', { actorId }),
  eventSchema('CombatantFled', 'Leaves the fight.', { combatantId: z.string() }),
  eventSchema('TeamConceded', 'All of the team leave the fight.', { teamId: z.string() }),
  eventSchema('CommandCutShort', 'The command has grown too large, and its further effects are lost.', {}),
] as const;
