import { eventSchema } from '@skald/engine/rules';
import { z } from 'zod';
import { attackEventSchemas, testedDiceShape } from '../attacks/attack-events';
import { modifiersSchema as modifiers, ruleNotesSchema as rules } from '../rules/rule-notes';
import { pointSchema } from '../table/table';
import { turnPhaseSchema } from './state';

const unitId = z.string();
const teamId = z.string();
const objectiveId = z.string();
const dice = z.array(z.int());

export const wargameEventSchema = z.discriminatedUnion('type', [
  eventSchema('ArmyMustered', "Fixes the wounds of each of an army's models.", {
    teamId,
    units: z.array(z.object({ unitId, wounds: z.array(z.int()) })),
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
  eventSchema('UnitReserved', 'A unit waits off the table.', { unitId, rules }),
  eventSchema('UnitLost', 'A unit never came out of reserve.', { unitId }),
  eventSchema('RoundStarted', 'Every unit may be activated again.', { round: z.int() }),
  eventSchema('ActivationStarted', 'A unit takes its first command of the round.', { unitId }),
  eventSchema('UnitMoved', 'A unit follows a path, or holds.', {
    unitId,
    mode: z.enum(['hold', 'advance', 'rush', 'charge', 'fall-back']),
    from: pointSchema,
    path: z.array(pointSchema),
    distance: z.number().describe('In inches, rounded to a tenth'),
    rules,
  }),
  eventSchema('TerrainTested', 'A die for each wound of a unit that crossed dangerous terrain.', {
    unitId,
    rolls: dice,
    wounds: z.int(),
  }),
  eventSchema('SpellCast', 'A unit tries a spell.', {
    unitId,
    targetId: z.string(),
    spellId: z.string(),
    name: z.string(),
    roll: z.int(),
    needed: z.int(),
    success: z.boolean(),
    rules,
  }),
  eventSchema('RuleGranted', 'A unit has a rule until the round ends.', { unitId, rule: z.string() }),
  ...attackEventSchemas,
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
  eventSchema('RoundEnded', 'Rules that spells granted end.', { round: z.int() }),
  eventSchema('TeamConceded', 'A team gives up.', { teamId }),
]);

export type WargameEvent = z.infer<typeof wargameEventSchema>;
export type EventData<Type extends WargameEvent['type']> = Extract<WargameEvent, { type: Type }>['data'];
