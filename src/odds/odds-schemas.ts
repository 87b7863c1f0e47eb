import { hashSchema, idSchema } from '@skald/engine';
import type { Ruleset, RulesetTypes } from '@skald/engine';
import { tactics, tacticsOddsSchema } from '@skald/tactics';
import { wargame, wargameOddsRequestSchema, wargameOddsSchema } from '@skald/wargame';
import { z } from 'zod';

/** About a command in a battle. */
export interface PositionQuestion<T extends RulesetTypes> {
  readonly battleId: string;
  readonly version?: number | undefined;
  readonly command: T['command'];
}

function positionQuestion<T extends RulesetTypes>({
  id,
  schemas,
}: Ruleset<T>): z.ZodType<PositionQuestion<T>> {
  return z.strictObject({
    ruleset: z.literal(id),
    battleId: idSchema,
    version: z.int().min(1).optional().describe('By default the latest'),
    command: schemas.command,
  });
}

export const tacticsPositionSchema = positionQuestion(tactics);
export const wargamePositionSchema = positionQuestion(wargame);

/** About two units, in no battle. */
export const wargameMatchupSchema = wargameOddsRequestSchema.extend({
  contentHash: hashSchema.optional().describe("Uploaded content, in place of the server's own"),
});

/** The one of the three that a request is meant as. */
export function oddsRequestSchemaFor(body: { ruleset: string }): z.ZodType {
  if (body.ruleset === tactics.id) return tacticsPositionSchema;
  return 'battleId' in body ? wargamePositionSchema : wargameMatchupSchema;
}

export const oddsRequestSchema = z
  .union([tacticsPositionSchema, wargamePositionSchema, wargameMatchupSchema])
  .meta({ id: 'OddsRequest' });

export const oddsSchema = z.union([tacticsOddsSchema, wargameOddsSchema]).meta({ id: 'Odds' });
export type Odds = z.infer<typeof oddsSchema>;
