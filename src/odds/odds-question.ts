import { idSchema } from '@skald/engine';
import type { Command, Ruleset, Rulesets } from '@skald/engine';
import { z } from 'zod';
import { contentChoiceShape } from '../content/content-choice';
import type { ContentChoice } from '../content/content-choice';

/** About a command in a battle. */
export interface PositionQuestion {
  readonly ruleset: string;
  readonly battleId: string;
  readonly version?: number | undefined;
  readonly view?: string | undefined;
  readonly command: Command;
}

/** About fighters in no battle. The other fields are the ruleset's own. */
export interface MatchUpQuestion extends ContentChoice {
  readonly ruleset: string;
}

/** Enough of a request to tell what it is meant as. */
export function oddsSubjectSchema({ ids }: Rulesets): z.ZodType<{ ruleset: string }> {
  return z.looseObject({ ruleset: z.enum(ids) });
}

interface Questions {
  readonly position: z.ZodType<PositionQuestion>;
  readonly matchUp: z.ZodType<MatchUpQuestion> | undefined;
}

/** Building a schema, and compiling it as it is first used, costs more than most odds do. */
const questions = new WeakMap<Ruleset, Questions>();

export function questionsOf(ruleset: Ruleset): Questions {
  const { id, schemas, matchUp } = ruleset;
  const known = questions.get(ruleset) ?? {
    position: z.strictObject({
      ruleset: z.literal(id),
      battleId: idSchema,
      version: z.int().min(1).optional().describe('By default the latest'),
      view: idSchema
        .optional()
        .describe(
          "Whose view of a battle with secrets the odds are worked out from. By default the token's own",
        ),
      command: schemas.command,
    }),
    matchUp: matchUp?.question.extend(contentChoiceShape) as Questions['matchUp'],
  };
  questions.set(ruleset, known);
  return known;
}

/** The schema of the question that a request is meant as. */
export function oddsQuestionSchema(
  ruleset: Ruleset,
  body: object,
): z.ZodType<PositionQuestion | MatchUpQuestion> {
  const { position, matchUp } = questionsOf(ruleset);
  return matchUp && !('battleId' in body) ? matchUp : position;
}
