import { eventSchema } from '@skald/engine/rules';
import { z } from 'zod';
import { attackEventSchemas, testedDiceShape } from '../attacks/attack-events';
import { modifiersSchema as modifiers, ruleNotesSchema as rules } from '../rules/rule-notes';
import { KINDS, MOVES } from '../rules/vocabulary';
import { pointSchema } from '../table/table';
import { ordersShape, turnPhaseSchema } from './state';

const unitId = z.string();
const teamId = z.string();
const objectiveId = z.string();
const dice = z.array(z.int());

export const wargameEventSchema = z.discriminatedUnion('type', [
  eventSchema('ArmyMustered', "Fixes the wounds of each of an army's models.", {
    teamId,
    units: z.array(z.object({ unitId, wounds: z.array(z.int()), aloft: z.literal(true).optional() })),
  }),
  eventSchema('RollOffWon', 'The winner deploys first and starts the first round.', {
    teamId,
    rolls: z.array(z.object({ teamId, rolls: dice })).describe('More than one die each after a tie'),
  }),
  eventSchema('TurnStarted', 'A team is to deploy, bring in or activate one unit.', {
    teamId,
    phase: turnPhaseSchema,
  }),
  eventSchema('UnitDeployed', 'A unit is placed on the table.', { unitId, position: pointSchema, rules }),
  eventSchema('UnitReserved', 'A unit waits off the table.', {
    unitId,
    rules,
    arrivesFrom: z.int().optional().describe('The round, if it is not the second'),
  }),
  eventSchema('UnitEmbarked', 'A unit boards a transport.', { unitId, transportId: z.string() }),
  eventSchema('UnitDisembarked', 'A unit starts out of its transport, or is thrown from its wreck.', {
    unitId,
    transportId: z.string(),
    position: pointSchema,
  }),
  eventSchema('UnitLost', 'A unit never came out of reserve.', { unitId }),
  eventSchema('RoundStarted', 'Every unit may be activated again.', { round: z.int() }),
  eventSchema('TokensGained', 'A caster gets its tokens for the round.', {
    unitId,
    tokens: z.int().describe('All that it has now'),
    rules,
  }),
  eventSchema('OrdersGiven', "A unit is told what to do in the enemy's turns.", { unitId, ...ordersShape }),
  eventSchema('ActivationStarted', 'A unit takes its first command of the round.', { unitId }),
  eventSchema('UnitMoved', 'A unit follows a path, or holds.', {
    unitId,
    mode: z.enum([
      'hold',
      'advance',
      'rush',
      'charge',
      'fall-back',
      'step-back',
      'consolidate',
      'extra',
      'placed',
      'compelled',
    ]),
    from: pointSchema,
    path: z.array(pointSchema),
    distance: z.number().describe('In inches, rounded to a tenth'),
    rules,
  }),
  eventSchema('TerrainTested', 'A die for each wound of a unit in dangerous terrain, or in a wreck.', {
    unitId,
    rolls: dice,
    wounds: z.int(),
  }),
  eventSchema('PowerUsed', 'A unit uses a rule that is its own to choose.', {
    unitId,
    rule: z.string(),
    kind: z.enum(KINDS),
    targetId: z.string().optional(),
    roll: z.int().optional(),
    needed: z.int().optional(),
    value: z.int().optional().describe('The inches or wounds that it comes to'),
    moves: z.array(z.enum(MOVES)).optional().describe('The only moves that go with it'),
  }),
  eventSchema('WoundsHealed', 'A model regains wounds.', { unitId, modelId: z.string(), healed: z.int() }),
  eventSchema('TokensSpent', 'A unit pays for a spell, or sways its roll.', {
    unitId,
    tokens: z.int(),
    purpose: z.enum(['cast', 'boost', 'resist']),
  }),
  eventSchema('SpellCast', 'A unit tries a spell.', {
    unitId,
    targetId: z.string(),
    moreTargetIds: z.array(z.string()).optional(),
    spellId: z.string(),
    name: z.string(),
    roll: z.int(),
    needed: z.int(),
    modifiers: modifiers.optional(),
    success: z.boolean(),
    rules,
  }),
  eventSchema('RuleGranted', 'A unit has a rule until the round ends, or until it first applies.', {
    unitId,
    rule: z.string(),
    until: z.literal('first-use').optional(),
  }),
  eventSchema('UnitMarked', 'The next attack on a unit that a rule can affect has it.', {
    unitId,
    rule: z.string(),
  }),
  eventSchema('GiftSpent', 'A granted rule or a mark has applied, and is gone.', {
    unitId,
    rule: z.string(),
    isMark: z.boolean(),
  }),
  ...attackEventSchemas,
  eventSchema('UnitFatigued', 'A unit has fought, and strikes feebly for the rest of the round.', { unitId }),
  eventSchema('MeleeResolved', 'Both sides have struck, and both still stand.', {
    sides: z.array(z.object({ unitId, wounds: z.int(), modifiers })).describe('The charger first'),
    loserId: z.string().nullable(),
  }),
  eventSchema('MoraleTested', 'A unit tests its nerve.', {
    unitId,
    morale: z.int(),
    modifiers,
    needed: testedDiceShape.needed,
    roll: z.int(),
    rerolled: testedDiceShape.rerolled,
    passed: z.boolean(),
    rules,
  }),
  eventSchema('MoraleFailed', 'A Shaken unit fails a test without a roll.', { unitId }),
  eventSchema(
    'NerveRolled',
    'A rule rolls against a failed test: to pass it, or to stand at a cost in wounds.',
    {
      unitId,
      rule: z.string(),
      kind: z.enum(['second-chance', 'stand-fast']),
      needed: z.int(),
      rolls: dice,
    },
  ),
  eventSchema('UnitShaken', 'A unit can only rally at its next activation.', { unitId }),
  eventSchema('RallyRolled', 'A rule gives a Shaken unit a die to recover with.', {
    unitId,
    rule: z.string(),
    roll: z.int(),
    needed: z.int(),
  }),
  eventSchema('UnitRallied', 'A unit is no longer Shaken.', { unitId }),
  eventSchema('UnitRouted', 'A unit flees the table.', { unitId }),
  eventSchema('ActivationEnded', 'A unit is done for the round.', { unitId }),
  eventSchema('TeamFinished', 'The first team out of activations. It starts the next round.', { teamId }),
  eventSchema('ObjectiveSeized', 'A team is alone at an objective.', { objectiveId, teamId }),
  eventSchema('ObjectiveContested', 'Both teams are at an objective, so its holder loses it.', {
    objectiveId,
  }),
  eventSchema('RoundEnded', 'Rules that were granted for the round end.', { round: z.int() }),
  eventSchema('TeamConceded', 'A team gives up.', { teamId }),
]);

export type WargameEvent = z.infer<typeof wargameEventSchema>;
export type EventData<Type extends WargameEvent['type']> = Extract<WargameEvent, { type: Type }>['data'];
