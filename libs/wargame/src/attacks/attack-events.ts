import { eventSchema } from '@skald/engine/rules';
import { z } from 'zod';
import { modifiersSchema as modifiers, ruleNotesSchema as rules } from '../rules/rule-notes';
import { CAUSES, CHOICES } from '../rules/vocabulary';

const unitId = z.string();
const targetId = z.string();

export const testedDiceShape = {
  needed: z.int().describe('The least face that succeeds, after modifiers'),
  rolls: z.array(z.int()).describe('As they stood after rerolls'),
  rerolled: z.array(z.int()).describe('The faces that were rolled again'),
};

const ruleRollsSchema = z
  .object({ rule: z.string(), needed: z.int(), rolls: z.array(z.int()) })
  .meta({ id: 'WargameRuleRolls' });
export type RuleRolls = z.infer<typeof ruleRollsSchema>;

export const attackEventSchemas = [
  eventSchema('AttackDeclared', 'A unit shoots or strikes.', {
    unitId,
    targetId,
    kind: z.enum(['shoot', 'charge', 'strike-first', 'strike-back', 'in-passing']),
    weapons: z.array(z.string()).describe('In the order in which they are rolled'),
    spentWeapons: z.array(z.string()).describe('The ids of those that this attack uses up'),
    distance: z.number(),
    cover: z.boolean(),
    modelId: z.string().optional(),
    versatile: z.enum(CHOICES).optional(),
    fatigued: z.literal(true).optional(),
    roll: z.int().optional().describe('The one die for the whole attack, if a rule asks for it'),
    rules,
  }),
  eventSchema('HitsRolled', 'The dice to hit of one weapon.', {
    unitId,
    targetId,
    weapon: z.string(),
    attacks: z.int().describe('Before any that the dice added'),
    quality: z.int(),
    modifiers,
    ...testedDiceShape,
    hits: z.int().describe('After extra hits and multipliers'),
    rules,
  }),
  eventSchema('HitsInflicted', 'Hits that need no roll, from a spell or a rule.', {
    unitId,
    targetId,
    source: z.string(),
    hits: z.int(),
    rolls: z
      .array(z.int())
      .optional()
      .describe('A die for each, where the source has rules ask what they show'),
    rules,
  }),
  eventSchema('DefenseRolled', "The target's dice against the hits of one weapon.", {
    unitId: unitId.describe('The defender'),
    attackerId: z.string(),
    weapon: z.string(),
    defense: z.int(),
    modifiers,
    apRolls: z.array(ruleRollsSchema).describe('Dice rolled to lower AP'),
    groups: z.array(z.object({ ap: z.int(), ...testedDiceShape })).describe('The hits by AP, highest first'),
    blocked: z.int(),
    wounds: z.int().describe('Before any are ignored or lost'),
    rules,
  }),
  eventSchema('WoundsAllocated', 'Wounds go to models, which may ignore some.', {
    unitId,
    attackerId: z.string().optional(),
    cause: z.enum(CAUSES),
    source: z.string().describe('The weapon, spell or rule'),
    taken: z.int().describe('Wounds taken off models'),
    lost: z.int().describe('Wounds beyond those that the models had'),
    models: z.array(
      z.object({
        modelId: z.string(),
        ignoreRolls: z.array(ruleRollsSchema),
        taken: z.int(),
        woundsLeft: z.int(),
      }),
    ),
    rules,
  }),
  eventSchema('ModelKilled', 'A model has no wounds left.', {
    unitId,
    modelId: z.string(),
    attackerId: z.string().optional(),
  }),
  eventSchema('UnitDestroyed', "A unit's last model is dead.", { unitId }),
] as const;
