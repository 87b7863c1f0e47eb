import { z } from 'zod';
import { battleStateSchema, controllerSchema } from '@skald/engine/rules';
import { cellSchema, gridSchema } from '../grid/grid';
import { directionSchema, shapeSchema } from '../grid/shapes';
import { belongingsSchema } from '../items/belongings';
import { equipmentSchema } from '../items/equipment';
import { behaviorSchema } from '../monsters/definition';
import { objectiveSchema } from '../objectives/definition';
import { memberSchema } from '../setup/setup';
import { periodSchema } from '../triggers/definition';
import { zoneEffectTypeSchema } from '../zones/definition';

/** Stands for the caster, and the team, of a hazard. No id is empty. */
export const NOBODY = '';

const sideSchema = z
  .string()
  .optional()
  .describe('Where the set-up gives its team one; that is its id otherwise');

const freshSchema = z
  .boolean()
  .describe("Gained in its bearer's present turn, whose end does not count it down");

export const activeStatusSchema = z
  .object({
    statusId: z.string(),
    stacks: z.int(),
    remainingDuration: z.int().describe("In its bearer's turns; 0 when only zones or auras hold it"),
    fresh: freshSchema,
    zoneInstanceIds: z.array(z.string()).describe('The zones that hold it on its bearer'),
    heldByAura: z.literal(true).optional(),
    actorId: z.string().describe('Who applied it last'),
    teamId: z.string().describe('The team that its damage is credited to'),
    damagePerTurn: z.int().optional().describe("In place of the status's own"),
  })
  .meta({ id: 'ActiveStatus' });
export type ActiveStatus = z.infer<typeof activeStatusSchema>;

const cooldownSchema = z
  .object({ abilityId: z.string(), remaining: z.int().describe('Turns that it bars'), fresh: freshSchema })
  .meta({ id: 'Cooldown' });

export const comboProgressSchema = z
  .object({
    comboId: z.string(),
    step: z.int().describe('Steps done'),
    totalSteps: z.int(),
    nextAbilityId: z.string(),
    windowRemaining: z.int(),
    targetId: z.string().nullable().describe('The latest other combatant that a step targeted'),
    hitIds: z.array(z.string()).describe('Whom its steps have hit; kept only if a bonus needs them'),
  })
  .meta({ id: 'ComboProgress' });
export type ComboProgress = z.infer<typeof comboProgressSchema>;

export const triggerUseSchema = z.object({
  triggerId: z.string(),
  per: periodSchema,
  period: z.int().describe('The turn or the round that `count` is of; 0 for the battle'),
  count: z.int(),
});

// Fields that only heroes or only monsters have are null rather than absent, so that all combatants have one shape.
// `CombatantSpawned` holds a whole combatant and is frozen, so a field that came after the first release is optional.
export const combatantSchema = z
  .object({
    id: z.string(),
    teamId: z.string(),
    name: z.string(),
    kind: z.enum(['hero', 'monster']),
    condition: z.enum(['standing', 'defeated', 'fled', 'conceded']),
    position: cellSchema.describe('Only a standing combatant occupies it'),
    health: z.int(),
    maxHealth: z.int(),
    attack: z.int().describe('Half of it is added to hit and to damage. Stats here are before statuses'),
    defense: z.int(),
    might: z.int(),
    finesse: z.int(),
    speed: z.int(),
    initiative: z.int().describe('The d20 plus the modifier; 0 for a summon'),
    initiativeModifier: z.int(),
    resistances: z.record(z.string(), z.int()).describe("Its own and its equipment's, by damage type"),
    tags: z.array(z.string()),
    abilityIds: z.array(z.string()),
    classId: z.string().nullable(),
    level: z.int().nullable(),
    characterId: z.string().nullable(),
    equipment: equipmentSchema,
    monsterId: z.string().nullable(),
    tierId: z.string().nullable(),
    color: z.string().nullable().describe("Its tier's colour"),
    behavior: behaviorSchema.nullable(),
    traitIds: z.array(z.string()),
    experienceValue: z.int().describe('What its defeat yields'),
    summonerId: z.string().nullable(),
    firstRound: z.int().describe('It takes no turn before this round'),
    turnsTaken: z.int(),
    defending: z.boolean(),
    statuses: z.array(activeStatusSchema),
    resources: z.array(z.object({ resourceId: z.string(), current: z.int(), max: z.int() })),
    cooldowns: z.array(cooldownSchema),
    comboProgress: z.array(comboProgressSchema),
    zoneInstanceIds: z.array(z.string()).describe('The zones that it is in and that affect it'),
    experience: z.int().describe('Earned in this battle'),
    ...belongingsSchema.shape,
    side: sideSchema,
    shield: z.int().optional().describe('The damage that is absorbed before its health suffers'),
    reactedInRound: z.int().optional().describe('The last round whose reaction it spent'),
    triggerUses: z.array(triggerUseSchema).optional(),
    usesLeft: z
      .array(z.object({ abilityId: z.string(), left: z.int() }))
      .optional()
      .describe('Of the abilities with `uses` that it has used'),
    rechargingIds: z.array(z.string()).optional().describe('The abilities that wait for a roll to recharge'),
    hasYielded: z
      .literal(true)
      .optional()
      .describe('An enemy has defeated it, which earns loot and experience only once'),
    sight: z.int().optional().describe('How many cells it sees in fog of war, if not 8'),
    seenBy: z
      .array(z.string())
      .optional()
      .describe('Only in the whole state of a fogged battle: the other teams, and `spectators`, who see it'),
    exposedTo: z
      .array(z.string())
      .optional()
      .describe(
        'Only there too: the sides that see it wherever they are, until it moves or its next turn starts',
      ),
  })
  .meta({ id: 'Combatant' });
export type Combatant = z.infer<typeof combatantSchema>;

export const zoneSchema = z
  .object({
    id: z.string().describe('What commands and events call `zoneInstanceId`'),
    zoneId: z.string(),
    casterId: z.string().describe('Empty for a hazard, as is `teamId`'),
    teamId: z.string(),
    side: sideSchema,
    effectType: zoneEffectTypeSchema,
    shape: shapeSchema,
    center: cellSchema,
    direction: directionSchema,
    radius: z.int(),
    cells: z.array(cellSchema),
    remainingDuration: z.int().describe('0 for a hazard, which lasts'),
    isPartial: z
      .literal(true)
      .optional()
      .describe('`cells` are only those in sight, and `center`, `direction` and `radius` say nothing'),
    sights: z
      .record(z.string(), z.string())
      .optional()
      .describe(
        'Only in the whole state of a fogged battle: by audience, a 1 for each of `cells` that it sees',
      ),
  })
  .meta({ id: 'Zone' });
export type Zone = z.infer<typeof zoneSchema>;

const teamSchema = z.object({
  id: z.string(),
  controller: controllerSchema,
  side: sideSchema,
  mayLoot: z
    .boolean()
    .describe('False once it has conceded, has failed an objective or has given up its loot'),
});
export type Team = z.infer<typeof teamSchema>;

const unseenSchema = z
  .object({
    id: z.string(),
    teamId: z.string(),
    lastSeen: combatantSchema
      .pick({ name: true, position: true, condition: true })
      .extend({ round: z.int(), turn: z.int() })
      .optional(),
  })
  .meta({ id: 'UnseenCombatant' });
export type UnseenCombatant = z.infer<typeof unseenSchema>;

const fogSchema = z.object({
  unseen: z.array(unseenSchema).describe('Those who are out of sight, and so not in `combatants`'),
  lookouts: z
    .array(z.object({ teamId: z.string(), position: cellSchema, turn: z.int() }))
    .describe('Where those in sight have lately ended their turns, oldest first. Bots search elsewhere'),
});

export const tacticsStateSchema = battleStateSchema
  .extend({
    grid: gridSchema,
    maxRounds: z.int(),
    teams: z.array(teamSchema),
    combatants: z.array(combatantSchema).describe('In set-up order, then those who came later'),
    turnOrder: z.array(z.string()).describe('Those who are gone keep their place'),
    activeId: z.string().nullable(),
    movementSpent: z.int().describe('In this turn'),
    cellsMoved: z.int().describe('In this turn, by walking and leaping'),
    freeAbilityIds: z.array(z.string()).optional().describe('The free abilities used in this turn'),
    hasActed: z.boolean().describe("Whether this turn's action is spent"),
    tickedZoneIds: z.array(z.string()).describe('The zones that have acted in this turn'),
    zones: z.array(zoneSchema).describe('Oldest first'),
    zonesCreated: z.int(),
    loot: z
      .record(z.string(), belongingsSchema)
      .describe('What lies uncollected, by the id of the team that it is for'),
    reinforcements: z
      .array(z.object({ teamId: z.string(), member: memberSchema }))
      .optional()
      .describe('The members who have yet to arrive'),
    objectives: z
      .array(z.object({ objective: objectiveSchema, status: z.enum(['open', 'met', 'failed']) }))
      .optional(),
    fog: fogSchema
      .optional()
      .describe("With fog of war: an audience's memory. In the whole state it is empty"),
  })
  .meta({ id: 'TacticsState' });
export type TacticsState = z.infer<typeof tacticsStateSchema>;
