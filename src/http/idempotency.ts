import { createParamDecorator } from '@nestjs/common';
import type { ExecutionContext } from '@nestjs/common';
import { ApiHeader } from '@nestjs/swagger';
import { canonicalJson, LIMITS, sha256 } from '@skald/engine';
import { callerOf } from '../access/caller';
import type { CallerRequest } from '../access/caller';
import { ID_REQUIREMENT, isId } from './fields';
import { invalidField, Problem } from './problem';

/** A request that came with an `Idempotency-Key`. */
export interface Idempotency {
  /** Of the key and its sender, so that nobody can fetch another caller's answer. */
  readonly keyHash: string;
  /** Of the body, whatever its layout. */
  readonly fingerprint: string;
}

export const IdempotencyKey = createParamDecorator(
  (_: unknown, context: ExecutionContext): Idempotency | undefined => {
    const request = context.switchToHttp().getRequest<CallerRequest>();
    const key = request.headers['idempotency-key'];
    if (key === undefined) return undefined;
    if (!isId(key)) throw invalidField('Idempotency-Key', `must be ${ID_REQUIREMENT}`);
    const caller = callerOf(request);
    return {
      keyHash: sha256(
        JSON.stringify([caller.role === 'seat' ? ['team', caller.teamId] : [caller.role], key]),
      ),
      fingerprint: sha256(canonicalJson([request.body ?? {}])).slice(0, 24),
    };
  },
  [
    (target, key) => {
      const descriptor = Object.getOwnPropertyDescriptor(target, key ?? '');
      const header = ApiHeader({
        name: 'Idempotency-Key',
        description: 'The same key and body returns the first answer, and has no second effect.',
        schema: { type: 'string', minLength: 1, maxLength: LIMITS.idLength },
      });
      if (key !== undefined && descriptor) header(target, key, descriptor);
    },
  ],
);

/** Refuses a key that was first used with another body. */
export function requireSameRequest({ fingerprint }: Idempotency, firstFingerprint: string | undefined): void {
  if (fingerprint === firstFingerprint) return;
  throw new Problem(422, 'idempotency-key-reused', 'this Idempotency-Key was used before, with another body');
}
