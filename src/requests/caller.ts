import { forbidden } from './rejection';

export type TokenHolder = { readonly battleId: string; readonly generation: number } & (
  | { readonly role: 'seat'; readonly teamId: string }
  | { readonly role: 'spectator'; readonly teamId?: undefined }
);

export type Caller = ({ readonly role: 'operator'; readonly teamId?: undefined } | TokenHolder) & {
  /** Aborts when the caller has stopped waiting. Reads then stop, and writes go on. */
  readonly signal?: AbortSignal;
};

export const OPERATOR: Caller = { role: 'operator' };

export function requireAccessTo(caller: Caller, battleId: string | undefined): void {
  if (caller.role !== 'operator' && caller.battleId !== battleId) {
    throw forbidden('this token is for another battle');
  }
}

/** Whose share of the server a caller's reads take. The operator has one for each battle. */
export function claimOf(
  caller: Caller,
  battleId: string,
): { owner: string; signal: AbortSignal | undefined } {
  return {
    owner: caller.role === 'operator' ? `operator ${battleId}` : holderKey(caller),
    signal: caller.signal,
  };
}

/** The same for every request that carries one token, without being the token. */
export function holderKey({ battleId, teamId, generation }: TokenHolder): string {
  return `${battleId} ${generation} ${teamId ?? ''}`;
}
