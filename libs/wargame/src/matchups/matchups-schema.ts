import { gapSchema } from '@skald/engine/rules';
import { z } from 'zod';
import { checkListForm } from '../armies/import-army';
import { armyInputSchema } from '../battle/setup';
import { distributionSchema } from '../odds/distribution';

const listSchema = armyInputSchema.superRefine(checkListForm);

export const matchupsRequestSchema = z.strictObject({
  attackers: listSchema,
  defenders: listSchema,
  distance: z
    .number()
    .min(0)
    .max(1000)
    .optional()
    .describe(
      'In inches, for the shot and before the charge. Without it every weapon fires, and rules that ask for it are left out',
    ),
  cover: z.boolean().optional().describe('The defenders stand in cover'),
});
export type MatchupsRequest = z.infer<typeof matchupsRequestSchema>;

const lossesShape = {
  wounds: distributionSchema.describe('Wounds taken off models'),
  kills: distributionSchema,
  destroyChance: z.number().describe('That no model is left alive'),
  pointsRemoved: z
    .number()
    .describe("The mean. A model's points go with its wounds, and a routed unit's all go"),
};
const moraleShape = { shakenChance: z.number(), routChance: z.number() };
const pointsPerPoint = z
  .number()
  .nullable()
  .describe("`pointsRemoved` for each of the attacker's points. Null if it has none");

const matchupSchema = z
  .object({
    attackerId: z.string(),
    defenderId: z.string(),
    attacker: z.string().describe('Its name'),
    defender: z.string().describe('Its name'),
    shooting: z
      .object({
        possible: z.boolean().describe('Some weapon has the range. If none has, the defender loses nothing'),
        ...lossesShape,
        pointsPerPoint,
      })
      .describe('What the defender loses to one shot with every weapon'),
    charge: z
      .object({
        possible: z
          .boolean()
          .describe('The rules allow this charge, and it has the reach. The figures are given either way'),
        ...lossesShape,
        ...moraleShape,
        pointsPerPoint,
        attacker: z.object({ ...lossesShape, ...moraleShape }).describe('What the charger loses'),
      })
      .describe(
        'What the defender loses in a whole melee, in which it strikes back and the loser tests its morale',
      ),
  })
  .meta({ id: 'WargameMatchup' });
export type Matchup = z.infer<typeof matchupSchema>;

const sideSchema = z.array(
  z
    .object({
      id: z.string().describe('Unique within its list'),
      name: z.string(),
      points: z.int(),
      models: z.int(),
      gaps: z.array(gapSchema).describe('What is not played as it is written, or not counted here'),
    })
    .meta({ id: 'WargameMatchupUnit' }),
);

export const matchupsSchema = z
  .object({
    attackers: sideSchema,
    defenders: sideSchema,
    matchups: z
      .array(matchupSchema)
      .describe("Each attacker's against each defender, in the order of the lists"),
    unknownRules: z.array(z.string()).describe('Rules of either list that do nothing'),
    warnings: z.array(z.string()),
  })
  .meta({ id: 'WargameMatchups' });
export type Matchups = z.infer<typeof matchupsSchema>;
