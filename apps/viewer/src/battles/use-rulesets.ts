import type { LoadedRuleset } from '@skald/client';
import { useQuery } from '@tanstack/react-query';
import type { UseQueryResult } from '@tanstack/react-query';
import { useAccess } from '../access/credentials';

export function useRulesets(): UseQueryResult<LoadedRuleset[]> {
  const { skald, token } = useAccess();
  return useQuery({
    queryKey: ['rulesets', token],
    queryFn: ({ signal }) => skald.rulesets({ signal }),
    staleTime: Infinity,
  });
}

/** Undefined until it has come, and for a ruleset that the server has not loaded. */
export function useRuleset(id: string | undefined): LoadedRuleset | undefined {
  return useRulesets().data?.find((ruleset) => ruleset.id === id);
}
