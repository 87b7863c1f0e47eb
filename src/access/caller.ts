import { createParamDecorator } from '@nestjs/common';
import type { ExecutionContext } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { forbidden } from '../http/problem';

export type TokenHolder = { readonly battleId: string; readonly generation: number } & (
  | { readonly role: 'seat'; readonly teamId: string }
  | { readonly role: 'spectator'; readonly teamId?: undefined }
);

export type Caller = { readonly role: 'operator' } | TokenHolder;

export const OPERATOR: Caller = { role: 'operator' };

export type CallerRequest = FastifyRequest & { caller?: Caller | null };

export function callerOf({ caller }: CallerRequest): Caller {
  if (!caller) throw new Error('This route is open to anyone, so it has no caller');
  return caller;
}

export const Calling = createParamDecorator((_: unknown, context: ExecutionContext): Caller =>
  callerOf(context.switchToHttp().getRequest<CallerRequest>()),
);

export function requireAccessTo(caller: Caller, battleId: string | undefined): void {
  if (caller.role !== 'operator' && caller.battleId !== battleId) {
    throw forbidden('this token is for another battle');
  }
}

/** The same for every request that carries one token, without being the token. */
export function holderKey({ battleId, teamId, generation }: TokenHolder): string {
  return JSON.stringify([battleId, teamId, generation]);
}
