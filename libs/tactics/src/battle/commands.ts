import { z } from 'zod';
import { concedeSchema, contentIdSchema, idSchema } from '@skald/engine/rules';
import { cellSchema } from '../grid/grid';
import { directionSchema } from '../grid/shapes';
import { TACTICS_LIMITS } from '../limits';
import { latecomerSchema } from '../setup/request';

function actorCommand<Type extends string, Shape extends z.ZodRawShape>(
  type: Type,
  description: string,
  shape: Shape,
): z.ZodObject<{ type: z.ZodLiteral<Type>; actorId: typeof idSchema } & Shape, z.core.$strict> {
  return z.strictObject({ type: z.literal(type), actorId: idSchema, ...shape }).describe(description);
}

export const tacticsCommandSchema = z
  .discriminatedUnion('type', [
    actorCommand('move', 'Walks to a cell by the cheapest way, or along a given path.', {
      to: cellSchema.optional(),
      path: z
        .array(cellSchema)
        .min(1)
        .max(TACTICS_LIMITS.speed + 1)
        .optional()
        .describe('Each cell to step on, in order. It may begin with the cell that the actor stands on'),
    }).refine(({ to, path }) => (to ?? path) !== undefined, {
      path: ['to'],
      error: 'is required without a path',
    }),
    actorCommand('attack', "The turn's action: the weapon's attack.", { targetId: idSchema }),
    actorCommand('use-ability', "The turn's action: an ability.", {
      abilityId: contentIdSchema,
      targetId: idSchema.optional(),
      position: cellSchema.optional().describe('For an ability that targets a cell'),
      direction: directionSchema.optional().describe('For a line or cone; away from the actor by default'),
    }),
    actorCommand('use-item', "The turn's action: uses up one carried item.", {
      itemId: contentIdSchema,
      targetId: idSchema.optional().describe('The actor by default'),
    }),
    actorCommand('defend', "The turn's action: halves damage taken until the actor's next turn.", {}),
    actorCommand('flee', "The turn's action: leaves the fight.", {}),
    actorCommand('dismiss-zone', "Free: ends one of the actor's zones.", { zoneInstanceId: idSchema }),
    actorCommand('collect-loot', 'Free: a hero takes the loot, on its turn or after the fight.', {
      itemId: contentIdSchema.optional().describe('Takes only this item, as many as lie there'),
    }),
    actorCommand('end-turn', "Ends the actor's turn.", {}),
    z
      .strictObject({ type: z.literal('close'), teamId: idSchema })
      .describe('After the fight: the team gives up the loot that it has not collected.'),
    concedeSchema,
    z
      .strictObject({ type: z.literal('spawn'), teamId: idSchema, member: latecomerSchema })
      .describe('The operator adds a member to a team.'),
    z
      .strictObject({
        type: z.literal('end'),
        winner: idSchema.nullable().describe('A team, whose side wins; null for a draw'),
        reason: z
          .string()
          .max(TACTICS_LIMITS.nameLength)
          .regex(/^[a-z0-9]+(-[a-z0-9]+)*$/, 'must be in kebab-case, such as time-is-up')
          .optional()
          .describe('`ended-by-operator` by default'),
      })
      .describe('The operator ends the fight. Loot can still be collected.'),
  ])
  .meta({ id: 'TacticsCommand' });

export type TacticsCommand = z.infer<typeof tacticsCommandSchema>;
export type CommandOf<Type extends TacticsCommand['type']> = Extract<TacticsCommand, { type: Type }>;
