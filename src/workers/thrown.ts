import { BrokenLaw } from '@skald/engine';
import { Rejection } from '../requests/rejection';

/** An error's class and fields do not cross from a thread, so those that callers tell apart come back as data. */
export type Thrown =
  | { readonly brokenLaw: ConstructorParameters<typeof BrokenLaw> }
  | { readonly rejection: ConstructorParameters<typeof Rejection> };

export function packError(error: unknown): Thrown {
  if (error instanceof Rejection) {
    return { rejection: [error.kind, error.code, error.message, error.details] };
  }
  if (!(error instanceof BrokenLaw)) throw error;
  const cause = error.cause instanceof Error ? error.cause : undefined;
  return { brokenLaw: [error.rulesetId, error.law, error.particulars, { cause }] };
}

export function unpackError(thrown: Thrown): Error {
  return 'brokenLaw' in thrown ? new BrokenLaw(...thrown.brokenLaw) : new Rejection(...thrown.rejection);
}
