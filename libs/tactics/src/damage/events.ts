import { z } from 'zod';
import { diceRollSchema, eventSchema } from '@skald/engine/rules';

const sourceSchema = z.enum(['attack', 'ability', 'item', 'combo', 'zone', 'status', 'trait']);
export type Source = z.infer<typeof sourceSchema>;

export const causeFields = {
  actorId: z
    .string()
    .describe('Who is behind it: for a zone its caster, and for a status whoever applied it'),
  targetId: z.string(),
  source: sourceSchema,
  sourceId: z.string().optional().describe('The id of the ability, item, combo, zone, status or trait'),
};

const factorSchema = z.object({
  source: z.enum(['combo', 'trait', 'status', 'defending']),
  sourceId: z.string().optional(),
  multiplier: z.number(),
});
export type Factor = z.infer<typeof factorSchema>;

export const damageEvents = [
  eventSchema('AttackRolled', "A roll to hit, which spends the turn's action.", {
    actorId: z.string(),
    targetId: z.string(),
    roll: z.int().describe('The d20'),
    bonus: z.int(),
    needed: z.int(),
    hit: z.boolean(),
    critical: z.boolean(),
  }),
  eventSchema(
    'DamageDealt',
    'amount = max(0, round(base × multiplier × (1 − resistance / 100)) − reduction)',
    {
      ...causeFields,
      damageType: z.string(),
      dice: diceRollSchema,
      base: z.int(),
      multiplier: z.number(),
      factors: z.array(factorSchema).optional().describe('What `multiplier` is the product of'),
      resistance: z.int(),
      reduction: z.int(),
      amount: z.int(),
      overkill: z.int().optional().describe('The part of `amount` past the health that the target had'),
      health: z.int().describe('Afterwards'),
    },
  ),
  eventSchema('Healed', 'Health is regained.', {
    ...causeFields,
    dice: diceRollSchema,
    amount: z.int().describe('What was regained, which stops at full health'),
    health: z.int().describe('Afterwards'),
  }),
  eventSchema('CombatantDefeated', 'Health has reached 0. Its statuses end with it.', {
    combatantId: z.string(),
    actorId: z.string().describe('Who is behind the last damage'),
    creditedTeamId: z.string().nullable().describe('Null when its own side defeated it'),
  }),
] as const;
