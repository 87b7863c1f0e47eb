import { sha256 } from '@skald/engine';
import type { Caller } from './caller';
import { ID_REQUIREMENT, isId } from './fields';
import { fingerprintOf } from './json-body';
import { invalidField, Rejection } from './rejection';

/** What is stored of a request that came with an idempotency key. */
export interface KeyUse {
  /** Of the key and its sender, so that nobody can fetch another caller's answer. */
  readonly keyHash: string;
  /** Of the body, whatever its layout. */
  readonly fingerprint: string;
}

/** The tries of a key between two final refusals. */
export interface Epoch {
  /** The battle or character that the key belongs to, if any. */
  readonly target: string;
  readonly number: number;
  /** An earlier try may still be on its way. */
  readonly isRetry: boolean;
}

export interface Idempotency extends KeyUse {
  readonly epoch?: Epoch | undefined;
}

export function idempotencyOf(key: unknown, caller: Caller, body: unknown): Idempotency | undefined {
  if (key === undefined) return undefined;
  if (!isId(key)) throw invalidField('Idempotency-Key', `must be ${ID_REQUIREMENT}`);
  return {
    keyHash: sha256(JSON.stringify([caller.role === 'seat' ? ['team', caller.teamId] : [caller.role], key])),
    fingerprint: fingerprintOf(body),
  };
}

export const EPOCH_FORM = /^(\d{1,9})( *; *retry)?$/;

export function epochOf(header: unknown, target = ''): Epoch | undefined {
  if (header === undefined) return undefined;
  const [, number, retry] = (typeof header === 'string' && EPOCH_FORM.exec(header)) || [];
  if (number === undefined) throw invalidField('Idempotency-Epoch', 'must be like "0", or "0; retry"');
  return { target, number: Number(number), isRetry: retry !== undefined };
}

export function keyUseOf({ keyHash, fingerprint }: Idempotency): KeyUse {
  return { keyHash, fingerprint };
}

/** Refuses a key that was first used with another body. */
export function requireSameRequest({ fingerprint }: KeyUse, firstFingerprint: string | undefined): void {
  if (fingerprint === firstFingerprint) return;
  const detail = 'this Idempotency-Key was used before, with another body';
  throw new Rejection('refused', 'idempotency-key-reused', detail);
}
