import { checkShape, formatPath, Refusal, shorten, summariseProblems } from '@skald/engine';
import type { ShapeProblem } from '@skald/engine';
import type { z } from 'zod';
import { isUuid } from '../uuid';

export const MAX_LISTED = 100;

/** Why a request is turned down, in terms that any transport can put in its own. */
export type RejectionKind =
  | 'invalid'
  | 'unauthenticated'
  | 'forbidden'
  | 'not-found'
  | 'gone'
  | 'conflict'
  | 'refused'
  | 'over-limit'
  | 'unavailable';

export interface RejectionDetails {
  readonly errors?: { path: string; message: string; file?: string; line?: number }[];
  readonly currentVersion?: number;
  readonly currentTurn?: number;
  /** @internal Only HTTP and the socket have epochs. */
  readonly currentEpoch?: number;
  readonly retryAfterSeconds?: number;
}

/** A request that is turned down. Nothing was stored, unless it is `unavailable`: retry that with the same idempotency key. */
export class Rejection extends Error {
  override readonly name = 'Rejection';

  constructor(
    /** What decides the status of an HTTP reply. */
    readonly kind: RejectionKind,
    /** Stable and kebab-case: the `code` of an HTTP reply. */
    readonly code: string,
    detail: string,
    readonly details: RejectionDetails = {},
  ) {
    super(detail);
  }
}

export function invalidRequest(problems: readonly ShapeProblem[]): Rejection {
  const errors = problems
    .slice(0, MAX_LISTED)
    .map(({ path, message }) => ({ path: formatPath(path), message }));
  return new Rejection('invalid', 'invalid-request', summariseProblems(problems), { errors });
}

export function invalidField(field: string, message: string): Rejection {
  return invalidRequest([{ path: [field], message }]);
}

export function notFound(what: string, id: string, hint = ''): Rejection {
  return new Rejection('not-found', `${what}-not-found`, `there is no ${what} "${shorten(id)}"${hint}`);
}

export function forbidden(detail: string): Rejection {
  return new Rejection('forbidden', 'forbidden', detail);
}

export function versionConflict(expected: number, currentVersion: number): Rejection {
  const detail = `expected version ${expected}, but it is at version ${currentVersion}`;
  return new Rejection('conflict', 'version-conflict', detail, { currentVersion });
}

export function turnConflict(expected: number, currentTurn: number, currentVersion: number): Rejection {
  const detail = `expected turn ${expected}, but it is turn ${currentTurn}`;
  return new Rejection('conflict', 'version-conflict', detail, { currentVersion, currentTurn });
}

export function rejectionOf({ code, detail, field }: Refusal): Rejection {
  return new Rejection('refused', code, detail, field && { errors: [field] });
}

/** The outcome itself, unless the request was turned down. */
export function accepted<Outcome>(outcome: Outcome | Refusal | Rejection): Outcome {
  if (outcome instanceof Rejection) throw outcome;
  if (outcome instanceof Refusal) throw rejectionOf(outcome);
  return outcome;
}

/** A part of a request whose shape a ruleset defines. */
export function parseOrReject<Value>(schema: z.ZodType<Value>, input: unknown, ...path: string[]): Value {
  const checked = checkShape(schema, input);
  if (checked.ok) return checked.value;
  throw invalidRequest(checked.problems.map((problem) => ({ ...problem, path: [...path, ...problem.path] })));
}

/** All ids that the server gives out are UUIDs, so anything else names nothing and need not reach the store. */
export function requireUuid(what: string, id: string): string {
  if (!isUuid(id)) throw notFound(what, id);
  return id;
}
