import { BrokenLaw } from '@skald/engine';
import type { Logger } from 'pino';
import { asRejection, codeOfLaw } from '../requests/as-rejection';
import type { Caller } from '../requests/caller';
import { Problem } from './problem';

/** What a caller is told of anything that was thrown. */
export function problemOf(error: unknown, caller: Caller | undefined, reqId: string | undefined): Problem {
  if (error instanceof Problem) return error;
  if (error instanceof BrokenLaw) {
    // What a rule threw may tell of a roll or a secret.
    const detail = caller?.role === 'operator' ? error.message : error.summary;
    const code = codeOfLaw(error);
    return new Problem(code === 'too-many-events' ? 422 : 500, code, detail);
  }
  const rejection = asRejection(error);
  if (rejection) return Problem.of(rejection);
  const where = reqId === undefined ? '' : ` under request ${reqId}`;
  return new Problem(500, 'internal-error', `the server failed; its log has the cause${where}`);
}

/** For what the operator has to hear of. */
export function logFailure(
  logger: Logger,
  { status }: Problem,
  error: unknown,
  reqId: string | undefined,
): void {
  if (error instanceof BrokenLaw) logger.error({ reqId, err: error }, 'A ruleset broke a law');
  else if (status === 500) logger.error({ reqId, err: error }, 'A request failed');
  if (status === 503) logger.warn({ reqId, cause: String(error) }, 'The store is unavailable');
}
