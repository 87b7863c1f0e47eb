import { z } from 'zod';
import { areaSchema } from '../abilities/definition';
import { effectsSchema } from '../abilities/effect-definition';
import { conditionSchema } from '../conditions/definition';
import { nameSchema, rangeSchema } from '../content/fields';

const momentOfBlowSchema = z.enum([
  'hits',
  'misses',
  'deals-damage',
  'defeats',
  'completes-combo',
  'is-hit',
  'is-missed',
  'is-damaged',
  'is-defeated',
  'ally-defeated',
]);

export const momentSchema = z.enum([
  'battle-start',
  'round-start',
  'turn-start',
  'turn-end',
  'enemy-turn-end',
  ...momentOfBlowSchema.options,
  'enemy-leaves-reach',
  'enemy-enters-reach',
]);
export type Moment = z.infer<typeof momentSchema>;

/** The moments that an action can bring about. Each comes with a blow for conditions to ask about. */
export const MOMENTS_OF_BLOWS: readonly Moment[] = momentOfBlowSchema.options;

export const periodSchema = z.enum(['turn', 'round', 'battle']);

export const triggerSchema = z
  .strictObject({
    name: nameSchema.optional().describe('For the log'),
    when: momentSchema,
    if: conditionSchema.optional(),
    uses: z.strictObject({ times: z.int().min(1).max(1000).default(1), per: periodSchema }).optional(),
    reaction: z
      .boolean()
      .default(false)
      .describe('The bearer must be able to act, and spends its one reaction of the round'),
    range: rangeSchema
      .optional()
      .describe("The reach of the two reach triggers; that of the bearer's plain attack by default"),
    area: areaSchema.optional().describe('Centres the effects on the bearer'),
    effects: effectsSchema,
  })
  .meta({ id: 'TacticsTrigger' });
export type Trigger = z.infer<typeof triggerSchema>;
