import { scopeOf, SkaldClient, SkaldError, teamOfSeat } from '@skald/client';
import type { TokenScope } from '@skald/client';
import { useMemo } from 'react';
import { acceptLinkToken, battleOf, isTokenShaped, noteRefusal, tokenFor, useTokens } from './tokens';

export interface Access {
  readonly skald: SkaldClient;
  readonly role: TokenScope['role'];
  /** The team of a seat. */
  readonly teamId: string | undefined;
  /** For the keys of queries, so that what one token was refused is asked again with the next. */
  readonly token: string | undefined;
}

export function useAccess(battleId?: string): Access {
  const token = useTokens((tokens) => tokenFor(tokens, battleId));
  return useMemo(
    () => ({
      skald: clientWith(token),
      role: token === undefined ? 'operator' : scopeOf(token).role,
      teamId: token && teamOfSeat(token),
      token,
    }),
    [token],
  );
}

function clientWith(token: string | undefined): SkaldClient {
  return new SkaldClient({
    url: location.origin,
    token,
    retry: { attempts: 5, maxDelayMs: 2000 },
    async fetch(url, init) {
      // eslint-disable-next-line no-restricted-globals -- This is the client's own request, which is only watched.
      const response = await fetch(url, init);
      if (response.status === 401 && token !== undefined) noteRefusal(token);
      return response;
    },
  });
}

/** A token's battle may be damaged or erased. Only after these statuses is the token itself in doubt. */
const NOT_LET_IN = [401, 403, 429, 502, 503, 504];

/** Throws unless the server takes the token. */
export async function tryToken(token: string, signal?: AbortSignal): Promise<void> {
  const [skald, battleId] = [clientWith(token), battleOf(token)];
  const listing =
    battleId === undefined
      ? skald.battles({ limit: 1 }, { signal })
      : skald.battle(battleId).events({ limit: 1 }, { signal });
  await listing.page().catch((error: unknown) => {
    if (!(error instanceof SkaldError) || NOT_LET_IN.includes(error.status)) throw error;
  });
}

/** Takes a link's token out of the address bar and the history. Links are for spectators, so any other is dropped. */
export function takeTokenFromUrl(): void {
  const url = new URL(location.href);
  const token = new URLSearchParams(url.hash.slice(1)).get('token') ?? url.searchParams.get('token');
  if (token === null) return;
  url.hash = '';
  url.searchParams.delete('token');
  history.replaceState(history.state, '', url);
  if (scopeOf(token).role === 'spectator' && isTokenShaped(token)) acceptLinkToken(token);
}
