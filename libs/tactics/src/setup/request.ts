import { z } from 'zod';
import { contentIdSchema, controllerSchema, idSchema, isStorable, LIMITS } from '@skald/engine/rules';
import {
  healthSchema,
  levelSchema,
  modifierSchema,
  nameSchema,
  resistancesSchema,
  speedSchema,
  statSchema,
  turnsSchema,
} from '../content/fields';
import { cellSchema, gridSideSchema } from '../grid/grid';
import { directionSchema } from '../grid/shapes';
import { equipmentSchema } from '../items/equipment';
import { TACTICS_LIMITS } from '../limits';
import { objectiveSchema } from '../objectives/definition';

export const overridesSchema = z
  .strictObject({
    maxHealth: healthSchema,
    health: healthSchema.describe('Full by default. Given alone, it raises `maxHealth` if it has to'),
    attack: statSchema,
    defense: statSchema,
    speed: speedSchema,
    initiative: modifierSchema.describe(
      'The modifier, not the result. It is also the bonus to saves against zones',
    ),
    resistances: resistancesSchema,
    sight: z
      .int()
      .min(0)
      .max(TACTICS_LIMITS.sight)
      .describe('How many cells it sees in fog of war; 8 by default'),
  })
  .partial()
  .meta({
    id: 'TacticsOverrides',
    description: "In place of the class's or the tiered monster's own. Equipment adds to them",
  });
export type Overrides = z.infer<typeof overridesSchema>;

export const maxRoundsSchema = z.int().min(1).max(LIMITS.rounds);

export const startingStatusSchema = z.strictObject({
  statusId: contentIdSchema,
  duration: turnsSchema.optional(),
});

export const hazardSchema = z
  .strictObject({
    zoneId: contentIdSchema,
    position: cellSchema,
    direction: directionSchema.optional().describe('East by default'),
  })
  .meta({ id: 'TacticsHazard' });
export type Hazard = z.infer<typeof hazardSchema>;

const anyMember = {
  id: idSchema.optional(),
  position: cellSchema.optional(),
  overrides: overridesSchema.optional(),
  arrivesInRound: maxRoundsSchema.optional().describe('It joins as this round starts'),
  statuses: z
    .array(z.union([contentIdSchema, startingStatusSchema]))
    .max(8)
    .optional()
    .describe('What it starts with: ids, or ids with durations'),
  abilityIds: z.array(contentIdSchema).max(24).optional().describe('What it knows beside its own'),
};
const name = nameSchema.refine(isStorable, 'must not hold a NUL or half of a surrogate pair').optional();

const stackSchema = z.strictObject({
  itemId: contentIdSchema,
  quantity: z.int().min(1).max(1000).optional(),
});

const heroSchema = z
  .strictObject({
    ...anyMember,
    name,
    classId: contentIdSchema,
    level: levelSchema.optional().describe('1 by default'),
    weaponId: contentIdSchema.optional().describe('Short for `equipment.weapon`'),
    equipment: equipmentSchema
      .optional()
      .describe('By default it wears the first of `items` that fits each slot but the weapon'),
    items: z
      .array(z.union([contentIdSchema, stackSchema]))
      .max(32)
      .optional()
      .describe('What it carries: ids, or ids with quantities'),
  })
  .meta({ id: 'HeroRequest' });
export type HeroRequest = z.infer<typeof heroSchema>;

const characterSchema = z
  .strictObject({ ...anyMember, characterId: idSchema })
  .meta({ id: 'CharacterMemberRequest' });

const monsterSchema = z
  .strictObject({
    ...anyMember,
    name,
    monsterId: contentIdSchema,
    tierId: contentIdSchema.optional().describe('`common` by default'),
    traitIds: z.array(contentIdSchema).max(8).optional().describe('Drawn by its tier when absent'),
  })
  .meta({ id: 'MonsterRequest' });
export type MonsterRequest = z.infer<typeof monsterSchema>;

const randomSchema = z
  .strictObject({ ...anyMember, name, random: z.strictObject({ tag: contentIdSchema.optional() }) })
  .meta({ id: 'RandomMonsterRequest' });

const memberSchema = z.union([heroSchema, characterSchema, monsterSchema, randomSchema]);
export type MemberRequest = z.infer<typeof memberSchema>;

/** A member that joins a battle under way. A stored character cannot, since it is reserved as a battle is created. */
export const latecomerSchema = z.union([heroSchema, monsterSchema, randomSchema]);

const teamSchema = z.strictObject({
  // It is a key in `state.loot`, and many JSON parsers drop or refuse this one.
  id: idSchema.refine((id) => id !== '__proto__', 'must not be __proto__').optional(),
  controller: controllerSchema.optional().describe('`client` by default'),
  side: idSchema.optional().describe('Teams of one side are allies, and win together. Its own id by default'),
  members: z.array(memberSchema).min(1).max(TACTICS_LIMITS.combatants),
});

const gridRequestSchema = z.strictObject({
  width: gridSideSchema,
  height: gridSideSchema,
  terrain: z
    .array(z.strictObject({ ...cellSchema.shape, kind: z.enum(['wall', 'difficult', 'open', 'cover']) }))
    .max(TACTICS_LIMITS.gridSide * TACTICS_LIMITS.gridSide)
    .optional()
    .describe('Cells that are not listed are open'),
});
export type GridRequest = z.infer<typeof gridRequestSchema>;

export const tacticsSetupRequestSchema = z
  .strictObject({
    grid: gridRequestSchema.optional().describe('An open 12 × 12 by default'),
    maxRounds: maxRoundsSchema.optional().describe('100 by default; after it the fight is a draw'),
    teams: z
      .array(teamSchema)
      .min(2)
      .max(TACTICS_LIMITS.combatants)
      .refine(
        (teams) =>
          teams.reduce((count, { members }) => count + members.length, 0) <= TACTICS_LIMITS.combatants,
        `must have at most ${TACTICS_LIMITS.combatants} members in all`,
      ),
    zones: z
      .array(hazardSchema)
      .max(TACTICS_LIMITS.hazards)
      .optional()
      .describe("Hazards that nobody cast. They last, and are no one's friend"),
    objectives: z.array(objectiveSchema).max(TACTICS_LIMITS.objectives).optional(),
    fogOfWar: z.boolean().optional().describe('Each team is shown only what its side has in sight'),
  })
  .meta({ id: 'TacticsSetupRequest' });
export type TacticsSetupRequest = z.infer<typeof tacticsSetupRequestSchema>;
