import type { Character, CharacterEvent } from '@skald/client';
import { useQuery } from '@tanstack/react-query';
import type { UseQueryResult } from '@tanstack/react-query';
import { useEffect } from 'react';
import { useAccess } from '../access/credentials';

/** The whole ledger, oldest first. When the sheet moves on, only the new entries are asked for. */
export function useLedger({ characterId, version }: Character): UseQueryResult<CharacterEvent[]> {
  const { skald, token } = useAccess();
  const ledger = useQuery({
    queryKey: ['ledger', token, characterId],
    async queryFn({ client, queryKey, signal }) {
      const known = client.getQueryData<CharacterEvent[]>(queryKey) ?? [];
      const later = await skald
        .character(characterId)
        .events({ after: known.at(-1)?.version }, { signal })
        .all();
      return [...known, ...later];
    },
  });
  const { refetch } = ledger;
  const latest = ledger.data?.at(-1)?.version;
  useEffect(() => {
    if (latest !== undefined && latest < version) void refetch();
  }, [latest, version, refetch]);
  return ledger;
}
