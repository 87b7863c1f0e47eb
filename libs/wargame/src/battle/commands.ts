import { concedeSchema, idSchema } from '@skald/engine/rules';
import { z } from 'zod';
import { WARGAME_LIMITS as LIMITS } from '../limits';
import { nameSchema } from '../rules/rule-name';
import { CHOICES } from '../rules/vocabulary';
import { pointSchema } from '../table/table';

const unitId = idSchema;
const targetId = idSchema;
const pathSchema = z
  .array(pointSchema)
  .max(LIMITS.pathLegs)
  .describe('The end of each straight leg, in order');

export const aimShape = {
  modelId: idSchema
    .optional()
    .describe('For weapons that name a model of the target. A hero by default, else the best armed'),
  versatile: z
    .enum(CHOICES)
    .optional()
    .describe('For rules that offer the choice. By default whichever expects more wounds'),
};

const attackShape = {
  unitId,
  targetId,
  weapons: z
    .array(nameSchema)
    .min(1)
    .max(LIMITS.weaponsPerUnit * (LIMITS.heroesPerUnit + 1))
    .optional()
    .describe('Names, or ids (`w1`, `w2`, … as listed). All that can be used by default'),
  ...aimShape,
};

export const wargameCommandSchema = z
  .discriminatedUnion('type', [
    z
      .strictObject({ type: z.literal('deploy'), unitId, position: pointSchema })
      .describe('Places a unit, in deployment or from reserve.'),
    z.strictObject({ type: z.literal('reserve'), unitId }).describe('Keeps a unit off the table for now.'),
    z
      .strictObject({
        type: z.literal('move'),
        unitId,
        mode: z.enum(['hold', 'advance', 'rush']),
        path: pathSchema.optional(),
      })
      .describe('Holds, advances or rushes. A rush ends the activation.'),
    z.strictObject({ type: z.literal('shoot'), ...attackShape }).describe('Shoots, and ends the activation.'),
    z
      .strictObject({
        type: z.literal('charge'),
        ...attackShape,
        path: pathSchema.optional().describe('The shortest straight charge by default'),
        retreatTo: pointSchema
          .nullable()
          .optional()
          .describe('For a unit that falls back after the melee: where to, or null to stay'),
      })
      .describe('Charges and fights, and ends the activation.'),
    z
      .strictObject({ type: z.literal('cast'), unitId, spellId: idSchema, targetId })
      .describe('Tries a spell, before the attack.'),
    z
      .strictObject({ type: z.literal('rally'), unitId })
      .describe('A Shaken unit spends its activation to recover.'),
    z
      .strictObject({ type: z.literal('end-activation'), unitId })
      .describe('The unit does nothing more this round.'),
    concedeSchema,
  ])
  .meta({ id: 'WargameCommand' });

export type WargameCommand = z.infer<typeof wargameCommandSchema>;
export type CommandOf<Type extends WargameCommand['type']> = Extract<WargameCommand, { type: Type }>;
