import { checkShape, formatPath, Refusal, shorten, summariseProblems } from '@skald/engine';
import type { ShapeProblem } from '@skald/engine';
import { z } from 'zod';

export const MAX_LISTED = 100;

export const problemSchema = z
  .object({
    type: z.literal('about:blank'),
    title: z.string(),
    status: z.int(),
    code: z.string().describe('Stable and kebab-case, such as `on-cooldown`'),
    detail: z.string().describe('Names the cause, for a person'),
    errors: z
      .array(
        z.object({
          path: z.string(),
          message: z.string(),
          file: z.string().optional(),
          line: z.int().optional(),
        }),
      )
      .optional(),
    currentVersion: z.int().optional().describe('With `version-conflict`'),
  })
  .meta({ id: 'Problem' });
export type ProblemBody = z.infer<typeof problemSchema>;

/** A request that is turned down, as RFC 9457 will show it. */
export class Problem extends Error {
  override readonly name = 'Problem';

  constructor(
    readonly status: number,
    readonly code: string,
    detail: string,
    readonly more: Pick<ProblemBody, 'errors' | 'currentVersion'> & { retryAfterSeconds?: number } = {},
  ) {
    super(detail);
  }
}

export function invalidRequest(problems: readonly ShapeProblem[]): Problem {
  const errors = problems
    .slice(0, MAX_LISTED)
    .map(({ path, message }) => ({ path: formatPath(path), message }));
  return new Problem(400, 'invalid-request', summariseProblems(problems), { errors });
}

export function invalidField(field: string, message: string): Problem {
  return invalidRequest([{ path: [field], message }]);
}

export function notFound(what: string, id: string, hint = ''): Problem {
  return new Problem(404, `${what}-not-found`, `there is no ${what} "${shorten(id)}"${hint}`);
}

export function forbidden(detail: string): Problem {
  return new Problem(403, 'forbidden', detail);
}

export function versionConflict(expected: number, currentVersion: number): Problem {
  const detail = `expected version ${expected}, but it is at version ${currentVersion}`;
  return new Problem(409, 'version-conflict', detail, { currentVersion });
}

/** The outcome itself, unless the rules refused. */
export function accepted<Outcome>(outcome: Outcome | Refusal): Outcome {
  if (outcome instanceof Refusal) throw new Problem(422, outcome.code, outcome.detail);
  return outcome;
}

/** A part of a request whose shape a ruleset defines. */
export function shaped<Value>(schema: z.ZodType<Value>, input: unknown, ...path: string[]): Value {
  const checked = checkShape(schema, input);
  if (checked.ok) return checked.value;
  throw invalidRequest(checked.problems.map((problem) => ({ ...problem, path: [...path, ...problem.path] })));
}
