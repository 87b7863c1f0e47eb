import { STATUS_CODES } from 'node:http';
import { z } from 'zod';
import type { Rejection, RejectionDetails, RejectionKind } from '../requests/rejection';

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
    currentTurn: z.int().optional().describe('With a `version-conflict` that `expectedTurn` caused'),
    currentEpoch: z.int().optional().describe('With `epoch-closed`'),
  })
  .meta({ id: 'Problem' });
export type ProblemBody = z.infer<typeof problemSchema>;

const STATUS_OF_KIND: Readonly<Record<RejectionKind, number>> = {
  invalid: 400,
  unauthenticated: 401,
  forbidden: 403,
  'not-found': 404,
  conflict: 409,
  gone: 410,
  refused: 422,
  'over-limit': 429,
  unavailable: 503,
};

/** What is refused for how it came over HTTP, before any handler runs. */
const HTTP_CODES: Readonly<Record<number, string>> = {
  404: 'route-not-found',
  408: 'request-timeout',
  413: 'body-too-large',
  414: 'url-too-long',
  415: 'unsupported-media-type',
  426: 'upgrade-required',
  431: 'headers-too-large',
};

/** An error reply, as RFC 9457 will show it. */
export class Problem extends Error {
  override readonly name = 'Problem';

  constructor(
    readonly status: number,
    readonly code: string,
    detail: string,
    readonly details: RejectionDetails = {},
  ) {
    super(detail);
  }

  static of({ kind, code, message, details }: Rejection): Problem {
    return new Problem(STATUS_OF_KIND[kind], code, message, details);
  }

  get body(): ProblemBody {
    const { status, code, message: detail } = this;
    const { retryAfterSeconds, ...more } = this.details;
    return { type: 'about:blank', title: STATUS_CODES[status] ?? 'Error', status, code, detail, ...more };
  }
}

export function httpProblem(status: number, detail: string): Problem {
  return new Problem(status, HTTP_CODES[status] ?? 'malformed-request', detail);
}

export function foreignOrigin(): Problem {
  return new Problem(403, 'foreign-origin', 'this Origin is not in SKALD_ORIGINS');
}

export function bodyTooLarge(limit: number): Problem {
  return httpProblem(413, `the body is over this route's limit of ${limit} bytes`);
}

export function unsupportedMediaType(takesText = false): Problem {
  return httpProblem(
    415,
    `the body must be sent as Content-Type: application/json${takesText ? ' or text/plain' : ''}`,
  );
}
