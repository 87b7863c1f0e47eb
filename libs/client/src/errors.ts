import type { RefusalCode } from './rulesets';

type ServerCode =
  | 'invalid-request'
  | 'token-required'
  | 'bad-token'
  | 'token-revoked'
  | 'forbidden'
  | 'foreign-host'
  | 'foreign-origin'
  | `${'battle' | 'character' | 'combatant' | 'content' | 'definition' | 'scenario' | 'setup' | 'simulation' | 'version' | 'webhook'}-not-found`
  | `${'battle' | 'character' | 'simulation'}-erased`
  | 'battle-not-closed'
  | 'battle-not-ended'
  | 'rewards-unsettled'
  | 'not-playable'
  | 'version-conflict'
  | 'idempotency-key-reused'
  | 'body-too-large'
  | 'rate-limited'
  | 'too-many-streams'
  | 'upgrade-required'
  | 'store-unavailable'
  | 'unknown-rules'
  | 'broken-ruleset'
  | 'rules-too-slow'
  | 'internal-error';

/** `unexpected-reply` is the client's own, for an answer that is not Skald's. A newer server may have more codes. */
export type ErrorCode = ServerCode | RefusalCode | 'unexpected-reply' | (string & {});

export interface FieldProblem {
  readonly path: string;
  readonly message: string;
  readonly file?: string;
  readonly line?: number;
}

export interface Problem {
  readonly status: number;
  readonly code: ErrorCode;
  readonly detail: string;
  readonly errors?: readonly FieldProblem[];
  readonly currentVersion?: number;
  readonly currentTurn?: number;
  readonly currentEpoch?: number;
}

/** The server answered, and did not do what was asked. `message` names the cause. */
export class SkaldError extends Error {
  override readonly name = 'SkaldError';
  readonly status: number;
  readonly code: ErrorCode;
  /** Each field at fault: always with `invalid-request`, and with a refusal that is of one field. */
  readonly errors: readonly FieldProblem[];
  /** With `version-conflict`. */
  readonly currentVersion: number | undefined;
  /** With a `version-conflict` that `expectedTurn` caused. */
  readonly currentTurn: number | undefined;
  /** @internal With `epoch-closed`, which the client deals with itself. */
  readonly currentEpoch: number | undefined;
  /**
   * Of a write: the server failed, or turned a retry away unheard, so a try may have been stored or may yet be.
   * Any other refusal is final.
   */
  mayHaveTakenEffect = false;

  constructor(
    problem: Problem,
    /** How long the server asked to be left alone. */
    readonly retryAfterMs?: number,
  ) {
    super(problem.detail);
    this.status = problem.status;
    this.code = problem.code;
    this.errors = problem.errors ?? [];
    this.currentVersion = problem.currentVersion;
    this.currentTurn = problem.currentTurn;
    this.currentEpoch = problem.currentEpoch;
  }
}

/** No whole answer came. The request may or may not have taken effect. */
export class ConnectionError extends Error {
  override readonly name = 'ConnectionError';

  constructor(origin: string, cause: unknown) {
    super(`no answer from ${origin}: ${rootCauseOf(cause)}`, { cause });
  }
}

/** For `catch`. A request to erase that is sent again finds its first try's work. */
export function unlessErased(error: unknown): undefined {
  if (!(error instanceof SkaldError) || error.status !== 410) throw error;
  return undefined;
}

function rootCauseOf(error: unknown): string {
  if (!(error instanceof Object && 'message' in error)) return String(error);
  return ('cause' in error && error.cause !== undefined && rootCauseOf(error.cause)) || String(error.message);
}
