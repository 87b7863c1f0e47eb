import { canonicalJson, sha256 } from '@skald/engine';
import type { Caller } from './caller';
import { ID_REQUIREMENT, isId } from './fields';
import { invalidField, Rejection } from './rejection';

/** A request that came with an idempotency key. */
export interface Idempotency {
  /** Of the key and its sender, so that nobody can fetch another caller's answer. */
  readonly keyHash: string;
  /** Of the body, whatever its layout. */
  readonly fingerprint: string;
}

export function idempotencyOf(key: unknown, caller: Caller, body: unknown): Idempotency | undefined {
  if (key === undefined) return undefined;
  if (!isId(key)) throw invalidField('Idempotency-Key', `must be ${ID_REQUIREMENT}`);
  return {
    keyHash: sha256(JSON.stringify([caller.role === 'seat' ? ['team', caller.teamId] : [caller.role], key])),
    fingerprint: sha256(canonicalJson([body ?? {}])).slice(0, 24),
  };
}

/** Refuses a key that was first used with another body. */
export function requireSameRequest({ fingerprint }: Idempotency, firstFingerprint: string | undefined): void {
  if (fingerprint === firstFingerprint) return;
  const detail = 'this Idempotency-Key was used before, with another body';
  throw new Rejection('refused', 'idempotency-key-reused', detail);
}
