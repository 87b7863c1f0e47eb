import type { BattleView, RulesetId } from '@skald/client';
import { useQuery } from '@tanstack/react-query';
import { createContext } from 'react';
import type { Access } from '../access/credentials';

/** The entries of a battle's content, by kind. */
export type Definitions = Readonly<Record<string, readonly object[]>>;

/** Undefined until it has come. */
export const Content = createContext<Definitions | undefined>(undefined);

export function useDefinitions(
  { skald, token }: Access,
  { ruleset, contentHash }: { ruleset: RulesetId } & Pick<BattleView, 'contentHash'>,
  kinds: readonly string[],
): Definitions | undefined {
  return useQuery({
    queryKey: ['content', token, contentHash],
    staleTime: Infinity,
    queryFn: async ({ signal }): Promise<Definitions> => {
      const content = skald.content(ruleset, contentHash);
      const lists = kinds.map(
        async (kind) => [kind, (await content.list(kind as never, {}, { signal })) as object[]] as const,
      );
      return Object.fromEntries(await Promise.all(lists));
    },
  }).data;
}
