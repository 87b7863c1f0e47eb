import { z } from 'zod';
import { diceRollSchema, eventSchema } from '@skald/engine/rules';
import { cellSchema } from '../grid/grid';

const sourceSchema = z.enum([
  'attack',
  'ability',
  'item',
  'combo',
  'zone',
  'status',
  'trait',
  'class',
  'monster',
  'setup',
]);
export type Source = z.infer<typeof sourceSchema>;

export const originFields = {
  source: sourceSchema,
  sourceId: z
    .string()
    .optional()
    .describe('The id of that ability, item, combo, zone, status, trait, class or monster'),
};
/** The piece of content that something is owed to. */
export type Origin = Readonly<z.infer<z.ZodObject<typeof originFields>>>;

export const featureFields = {
  source: z.enum(['class', 'monster', 'trait', 'item', 'status']),
  sourceId: z.string(),
};

const edgeSchema = z.enum(['advantage', 'disadvantage']);
export type Edge = z.infer<typeof edgeSchema>;

const zoneInstanceId = z.string().optional().describe('From rules version 2, the zone whose tick this is');

export const causeFields = {
  actorId: z
    .string()
    .describe(
      'Who is behind it: for a zone its caster, for a status whoever applied it, and for a hazard the empty string',
    ),
  targetId: z.string(),
  ...originFields,
};

const factorSchema = z.object({
  source: z.enum(['combo', 'trait', 'status', 'defending', 'class', 'monster', 'item', 'save']),
  sourceId: z.string().optional(),
  multiplier: z.number(),
});
export type Factor = z.infer<typeof factorSchema>;

export const damageEvents = [
  eventSchema('AttackRolled', "A roll to hit, which spends the turn's action unless it is `free`.", {
    actorId: z.string(),
    targetId: z.string(),
    roll: z.int().describe('The d20'),
    bonus: z.int(),
    needed: z.int(),
    hit: z.boolean(),
    critical: z.boolean(),
    free: z.literal(true).optional().describe('It is part of a trigger, an effect or a free ability'),
    edge: edgeSchema.optional().describe('`roll` is then the higher, or the lower, of `rolls`'),
    rolls: z.array(z.int()).optional(),
    edges: z
      .array(z.object({ ...featureFields, value: edgeSchema }))
      .optional()
      .describe('What gives either. Both together cancel'),
    modifiers: z
      .array(z.object({ ...featureFields, value: z.int() }))
      .optional()
      .describe('Counted in `bonus`'),
    cover: z.int().optional().describe('Counted in `needed`'),
  }),
  eventSchema(
    'DamageDealt',
    'amount = max(0, round(base × multiplier × (1 − resistance / 100)) − reduction) − absorbed',
    {
      ...causeFields,
      damageType: z.string(),
      dice: diceRollSchema,
      base: z.int(),
      multiplier: z.number(),
      factors: z.array(factorSchema).optional().describe('What `multiplier` is the product of'),
      resistance: z.int(),
      reduction: z.int(),
      absorbed: z.int().optional().describe("What the target's shield took"),
      extraDamage: z
        .array(z.object({ ...featureFields, value: z.string() }))
        .optional()
        .describe('The dice that modifiers added to `dice`'),
      zoneInstanceId,
      amount: z.int(),
      overkill: z.int().optional().describe('The part of `amount` past the health that the target had'),
      health: z.int().describe('Afterwards'),
    },
  ),
  eventSchema('Healed', 'Health is regained.', {
    ...causeFields,
    dice: diceRollSchema,
    halved: z.literal(true).optional().describe('By a save'),
    drained: z.literal(true).optional().describe('It is a share of the damage just dealt'),
    zoneInstanceId,
    amount: z.int().describe('What was regained, which stops at full health'),
    health: z.int().describe('Afterwards'),
  }),
  eventSchema('CombatantDefeated', 'Health has reached 0. Its statuses end with it.', {
    combatantId: z.string(),
    actorId: z.string().describe('Who is behind the last damage'),
    creditedTeamId: z.string().nullable().describe('Null when its own side or a hazard defeated it'),
  }),
  eventSchema('ShieldGained', 'A shield is rolled. It takes the place of a smaller one.', {
    ...causeFields,
    dice: diceRollSchema,
    halved: z.literal(true).optional().describe('By a save'),
    shield: z.int().describe('Afterwards'),
  }),
  eventSchema('CombatantRevived', 'Someone who was defeated stands again.', {
    ...causeFields,
    health: z.int(),
    position: cellSchema.describe('Where it fell, or the nearest free cell'),
    yieldsLater: z
      .literal(true)
      .optional()
      .describe('It rose before its defeat was settled, so its loot and experience are still to be earned'),
  }),
] as const;
