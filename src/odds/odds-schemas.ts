import { hashSchema, idSchema } from '@skald/engine';
import type { Command, Ruleset } from '@skald/engine';
import { tactics, tacticsOddsSchema } from '@skald/tactics';
import { wargame, wargameOddsRequestSchema, wargameOddsSchema } from '@skald/wargame';
import { z } from 'zod';

/** About a command in a battle. */
export interface PositionQuestion {
  readonly ruleset: string;
  readonly battleId: string;
  readonly version?: number | undefined;
  readonly command: Command;
}

function positionQuestion({ id, schemas }: Ruleset): z.ZodType<PositionQuestion> {
  return z.strictObject({
    ruleset: z.literal(id),
    battleId: idSchema,
    version: z.int().min(1).optional().describe('By default the latest'),
    command: schemas.command,
  });
}

const tacticsPositionSchema = positionQuestion(tactics).meta({ id: 'TacticsPositionQuestion' });
const wargamePositionSchema = positionQuestion(wargame).meta({ id: 'WargamePositionQuestion' });

/** About two units, in no battle. */
const wargameMatchupSchema = wargameOddsRequestSchema
  .extend({
    contentHash: hashSchema.optional().describe("Uploaded content, in place of the server's own"),
  })
  .meta({ id: 'WargameMatchupQuestion' });
export type MatchupQuestion = z.infer<typeof wargameMatchupSchema>;

/** Enough of a request to tell what it is meant as. */
export const oddsSubjectSchema = z.looseObject({ ruleset: z.enum([tactics.id, wargame.id]) });

/** The one of the three that a request is meant as. */
export function oddsRequestSchemaFor(body: {
  ruleset: string;
}): z.ZodType<PositionQuestion | MatchupQuestion> {
  if (body.ruleset === tactics.id) return tacticsPositionSchema;
  return 'battleId' in body ? wargamePositionSchema : wargameMatchupSchema;
}

export const oddsRequestSchema = z
  .union([tacticsPositionSchema, wargamePositionSchema, wargameMatchupSchema])
  .meta({ id: 'OddsRequest' });

export const oddsSchema = z.union([tacticsOddsSchema, wargameOddsSchema]).meta({ id: 'Odds' });
export type Odds = z.infer<typeof oddsSchema>;
