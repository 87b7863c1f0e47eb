import type { LoadedRuleset, RulesetId } from '@skald/client';
import type { Definitions } from '@skald/engine/rules';
import { skipToken, useQuery } from '@tanstack/react-query';
import type { UseQueryResult } from '@tanstack/react-query';
import { useAccess } from '../../access/credentials';

/** Every entry of every kind. */
export function useWholeContent(
  { id, contentKinds }: LoadedRuleset,
  hash: string | undefined,
): UseQueryResult<Definitions> {
  const { skald, token } = useAccess();
  async function read({ signal }: { signal: AbortSignal }): Promise<Definitions> {
    const content = skald.content(id as RulesetId, hash);
    const definitions: Record<string, object[]> = {};
    // In turn, so that a wrong hash is one refusal and not a dozen.
    for (const { name } of contentKinds) {
      definitions[name] = (await content.list(name as never, {}, { signal })) as object[];
    }
    return definitions;
  }
  return useQuery({
    queryKey: ['whole-content', token, id, hash],
    queryFn: hash === undefined ? skipToken : read,
    staleTime: Infinity,
  });
}
