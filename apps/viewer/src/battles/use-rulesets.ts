import type { LoadedRuleset } from '@skald/client';
import { useQuery } from '@tanstack/react-query';
import { useAccess } from '../access/credentials';

/** None until they have come. */
export function useRulesets(): LoadedRuleset[] {
  const { skald } = useAccess();
  return useQuery({ queryKey: ['rulesets'], queryFn: ({ signal }) => skald.rulesets({ signal }) }).data ?? [];
}
