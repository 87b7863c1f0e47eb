import type { Scenario } from '@skald/client';
import { useQuery } from '@tanstack/react-query';
import type { UseQueryResult } from '@tanstack/react-query';
import { useAccess } from '../access/credentials';

export function useScenarios(): UseQueryResult<Scenario[]> {
  const { skald, token } = useAccess();
  return useQuery({ queryKey: ['scenarios', token], queryFn: ({ signal }) => skald.scenarios({ signal }) });
}
