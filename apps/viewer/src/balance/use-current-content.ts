import type { CurrentContent, LoadedRuleset, RulesetId } from '@skald/client';
import { skipToken, useQuery } from '@tanstack/react-query';
import type { UseQueryResult } from '@tanstack/react-query';
import { useAccess } from '../access/credentials';

/** Any operator may make a patch current while the page is open. */
const CURRENT_CONTENT_MS = 10_000;

export function useCurrentContent(ruleset: LoadedRuleset | undefined): UseQueryResult<CurrentContent> {
  const { skald, token } = useAccess();
  return useQuery({
    queryKey: ['current-content', token, ruleset?.id],
    queryFn: ruleset ? ({ signal }) => skald.content(ruleset.id as RulesetId).current({ signal }) : skipToken,
    refetchInterval: CURRENT_CONTENT_MS,
    refetchOnWindowFocus: true,
  });
}
