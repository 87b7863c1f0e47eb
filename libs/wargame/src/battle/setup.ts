import { controllerSchema, idSchema, LIMITS } from '@skald/engine/rules';
import { z } from 'zod';
import { armySchema } from '../armies/army';
import { checkListForm } from '../armies/import-army';
import { WARGAME_LIMITS } from '../limits';
import { pointSchema, tableRequestSchema, tableSchema } from '../table/table';

const roundsSchema = z.int().min(1).max(LIMITS.rounds);

// Only enough of Army Forge's three files to tell them from a faulty native army. The import reads the rest.
const armyForgeSchema = z
  .looseObject({ units: z.array(z.looseObject({ loadout: z.array(z.unknown()) })) })
  .describe("Army Forge's JSON export");
const armyBookSchema = z
  .looseObject({ units: z.array(z.looseObject({ cost: z.union([z.number(), z.string()]) })) })
  .describe('An Army Forge book, which stands for all its units and spells');
const saveFileSchema = z
  .looseObject({ list: z.looseObject({}), saveVersion: z.union([z.number(), z.string()]) })
  .describe('An Army Forge save file, which is refused with advice');

export const armyInputSchema = z
  .union([
    armySchema,
    z.string().max(WARGAME_LIMITS.listLength).describe('List text, or JSON text'),
    armyForgeSchema,
    armyBookSchema,
    saveFileSchema,
  ])
  .meta({ id: 'WargameArmyInput' });

const teamRequestSchema = z
  .strictObject({ id: idSchema, controller: controllerSchema.optional(), army: armyInputSchema })
  .superRefine(({ army }, context) => checkListForm(army, context, ['army']));

export const wargameSetupRequestSchema = z
  .strictObject({
    table: tableRequestSchema.optional(),
    rounds: roundsSchema.optional().describe('4 by default'),
    ignoreUnknownRules: z.boolean().optional().describe('Play on with rules that no content defines'),
    teams: z.array(teamRequestSchema).length(2),
  })
  .meta({ id: 'WargameSetupRequest' });
export type WargameSetupRequest = z.infer<typeof wargameSetupRequestSchema>;

export const wargameSetupSchema = z
  .strictObject({
    table: z.strictObject({
      ...tableSchema.shape,
      objectives: z.array(z.strictObject({ id: idSchema, ...pointSchema.shape })),
    }),
    rounds: roundsSchema,
    ignoreUnknownRules: z.boolean(),
    teams: z
      .array(z.strictObject({ id: idSchema, controller: controllerSchema, army: armySchema }))
      .length(2),
  })
  .describe('The set-up with its defaults filled in, its armies in the native form, and an id on every unit')
  .meta({ id: 'WargameSetup' });
export type WargameSetup = z.infer<typeof wargameSetupSchema>;
