import { concedeSchema, idSchema } from '@skald/engine/rules';
import { z } from 'zod';
import { WARGAME_LIMITS as LIMITS } from '../limits';
import { nameSchema } from '../rules/rule-name';
import { CHOICES } from '../rules/vocabulary';
import { pointSchema } from '../table/table';
import { ordersShape } from './state';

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

const weaponsSchema = z
  .array(nameSchema)
  .min(1)
  .max(LIMITS.weaponsPerUnit * (LIMITS.heroesPerUnit + 1));

const attackShape = {
  unitId,
  targetId,
  weapons: weaponsSchema
    .optional()
    .describe('Names, or ids (`w1`, `w2`, … as listed). All that can be used by default'),
  ...aimShape,
};

const passingId = idSchema
  .optional()
  .describe('For rules that attack an enemy that the unit moves through: which. The nearest by default');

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
        passingId,
      })
      .describe(
        'Holds, advances or rushes. A rush ends the activation, unless a rule leaves the unit more to do.',
      ),
    z
      .strictObject({
        type: z.literal('shoot'),
        ...attackShape,
        split: z
          .strictObject({ targetId, weapons: weaponsSchema, modelId: aimShape.modelId })
          .optional()
          .describe('Where the rulebook allows it: a second target, and the weapons that fire at it instead'),
        retreatTo: pointSchema
          .optional()
          .describe('For a unit that has an extra move after shooting: where to'),
      })
      .describe('Shoots, and ends the activation.'),
    z
      .strictObject({
        type: z.literal('charge'),
        ...attackShape,
        path: pathSchema.optional().describe('The shortest straight charge by default'),
        retreatTo: pointSchema
          .nullable()
          .optional()
          .describe('For a unit that falls back after the melee: where to, or null to stay'),
        consolidateTo: pointSchema
          .optional()
          .describe('Where the rulebook allows it: where to go if the target is gone'),
        passingId,
      })
      .describe('Charges and fights, and ends the activation.'),
    z
      .strictObject({
        type: z.literal('cast'),
        unitId,
        spellId: idSchema,
        targetId,
        moreTargetIds: z
          .array(targetId)
          .min(1)
          .max(LIMITS.spellTargets - 1)
          .optional()
          .describe('For a spell that affects several units'),
        modelId: aimShape.modelId,
        boost: z
          .int()
          .min(1)
          .max(LIMITS.tokensOnRoll)
          .optional()
          .describe(
            "Tokens that add 1 each to the roll: the caster's own first, then those of the nearest friends",
          ),
      })
      .describe('Tries a spell, before the attack.'),
    z
      .strictObject({
        type: z.literal('use'),
        unitId,
        rule: nameSchema,
        targetId: targetId.optional(),
        position: pointSchema
          .optional()
          .describe('For a power that moves a unit: where to, or as near as the dice allow'),
      })
      .describe("Uses one of the unit's powers, before the attack."),
    z
      .strictObject({
        type: z.literal('embark'),
        unitId,
        transportId: idSchema,
        path: pathSchema.optional().describe('The shortest straight way by default'),
      })
      .describe('Boards a transport: in deployment, or with a rush that ends the activation.'),
    z
      .strictObject(ordersShape)
      .partial()
      .extend({ type: z.literal('set-orders'), unitId })
      .describe("Changes what a unit does in the enemy's turns. It takes no turn, and may be sent in any."),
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
