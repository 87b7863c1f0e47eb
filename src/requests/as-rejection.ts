import { UnknownRules } from '@skald/engine';
import type { BrokenLaw } from '@skald/engine';
import { AppendTooLarge, StoreUnavailable, VersionConflict } from '@skald/event-store';
import { Rejection, versionConflict } from './rejection';

/** What a caller is told of an error that is no fault in Skald or in a ruleset. */
export function asRejection(error: unknown): Rejection | undefined {
  if (error instanceof Rejection) return error;
  if (error instanceof StoreUnavailable) {
    const detail = 'the store cannot be reached; it is safe to retry with the same Idempotency-Key';
    return new Rejection('unavailable', 'store-unavailable', detail, { retryAfterSeconds: 1 });
  }
  if (error instanceof VersionConflict) return versionConflict(error.expectedVersion, error.currentVersion);
  if (error instanceof AppendTooLarge) {
    const detail = `this would store more than can be stored at once: ${error.message}`;
    return new Rejection('refused', 'too-many-events', detail);
  }
  return error instanceof UnknownRules
    ? new Rejection('conflict', 'unknown-rules', error.message)
    : undefined;
}

export function codeOfLaw({ law }: BrokenLaw): 'too-many-events' | 'broken-ruleset' {
  return law === 'the budget of events' ? 'too-many-events' : 'broken-ruleset';
}
