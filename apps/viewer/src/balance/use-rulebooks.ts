import type { LoadedRuleset, Rulebook } from '@skald/client';
import { useQuery } from '@tanstack/react-query';
import type { UseQueryResult } from '@tanstack/react-query';
import { useAccess } from '../access/credentials';

export function useRulebooks(ruleset: string | undefined): UseQueryResult<readonly Rulebook[]> {
  const { skald, token } = useAccess();
  return useQuery({
    queryKey: ['rulesets', token],
    queryFn: ({ signal }) => skald.rulesets({ signal }),
    select: (rulesets: LoadedRuleset[]) => rulesets.find(({ id }) => id === ruleset)?.rulebooks ?? [],
    staleTime: Infinity,
  });
}
