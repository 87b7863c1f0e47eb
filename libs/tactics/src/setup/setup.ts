import { z } from 'zod';
import { controllerSchema, idSchema } from '@skald/engine/rules';
import { cellSchema, gridSchema } from '../grid/grid';
import { itemStackSchema } from '../items/belongings';
import { equipmentSchema } from '../items/equipment';
import { objectiveSchema } from '../objectives/definition';
import { hazardSchema, maxRoundsSchema, overridesSchema, startingStatusSchema } from './request';

const anyMember = {
  id: idSchema,
  position: cellSchema,
  overrides: overridesSchema.optional(),
  arrivesInRound: z.int().optional(),
  statuses: z.array(startingStatusSchema).optional(),
  abilityIds: z.array(z.string()).optional(),
};

const heroSchema = z.object({
  ...anyMember,
  name: z.string(),
  classId: z.string(),
  level: z.int(),
  characterId: z.string().optional(),
  equipment: equipmentSchema,
  items: z.array(itemStackSchema),
});
export type HeroMember = z.infer<typeof heroSchema>;

const monsterSchema = z.object({
  ...anyMember,
  name: z.string().optional(),
  monsterId: z.string(),
  tierId: z.string(),
  traitIds: z.array(z.string()).optional(),
});

const randomSchema = z.object({
  ...anyMember,
  name: z.string().optional(),
  random: z.object({ tag: z.string().optional() }),
});

export const memberSchema = z.union([heroSchema, monsterSchema, randomSchema]);
export type Member = z.infer<typeof memberSchema>;

export const tacticsSetupSchema = z
  .object({
    grid: gridSchema,
    maxRounds: maxRoundsSchema,
    teams: z.array(
      z.object({
        id: idSchema,
        controller: controllerSchema,
        side: idSchema.optional(),
        members: z.array(memberSchema),
      }),
    ),
    zones: z.array(hazardSchema).optional(),
    objectives: z.array(objectiveSchema).optional(),
    fogOfWar: z.literal(true).optional(),
  })
  .meta({
    id: 'TacticsSetup',
    description: 'A set-up with nothing left to assign. What is random is drawn as the battle starts',
  });
export type TacticsSetup = z.infer<typeof tacticsSetupSchema>;
