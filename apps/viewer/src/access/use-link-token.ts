import { SkaldError } from '@skald/client';
import { useQuery } from '@tanstack/react-query';
import type { UseQueryResult } from '@tanstack/react-query';
import { tryToken } from './credentials';
import { battleOf, useTokens } from './tokens';

export type LinkToken =
  | { readonly status: 'alive'; readonly token: string }
  | { readonly status: 'dead' | 'none'; readonly token?: undefined };

/** Asks the server anew whenever it is mounted or the tab is come back to, since anyone may have replaced the token. */
export function useLinkToken(battleId: string): UseQueryResult<LinkToken> {
  const known = useTokens(({ forLinks }) => forLinks).filter((token) => battleOf(token) === battleId);
  return useQuery({
    queryKey: ['link token', known],
    gcTime: 0,
    refetchOnWindowFocus: true,
    async queryFn({ signal }): Promise<LinkToken> {
      for (const token of known) {
        try {
          await tryToken(token, signal);
          return { status: 'alive', token };
        } catch (error) {
          if (!(error instanceof SkaldError && error.status === 401)) throw error;
        }
      }
      return { status: known.length > 0 ? 'dead' : 'none' };
    },
  });
}
