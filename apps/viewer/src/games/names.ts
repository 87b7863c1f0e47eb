import type { BattleView, RulesetId } from '@skald/client';
import { useQuery } from '@tanstack/react-query';
import { createContext, use, useCallback } from 'react';
import type { Access } from '../access/credentials';
import { spelledOut } from '../shell/wording';

/** The name that the battle's content gives to an id. */
export type NameOf = (kind: string, id: string) => string;

export const Names = createContext<NameOf>((_kind, id) => spelledOut(id));

export function useNameOf(): NameOf {
  return use(Names);
}

type Named = Partial<Record<'id' | 'comboId' | 'zoneId' | 'name', string>>;

/** Until the names have come, and for an id that no content defines, the id is spelled out. */
export function useContentNames(
  { skald, token }: Access,
  { ruleset, contentHash }: { ruleset: RulesetId } & Pick<BattleView, 'contentHash'>,
  kinds: readonly string[],
): NameOf {
  const { data: names } = useQuery({
    queryKey: ['names', token, contentHash],
    staleTime: Infinity,
    queryFn: async ({ signal }) => {
      const content = skald.content(ruleset, contentHash);
      const named = kinds.map(async (kind) => {
        const entries = (await content.list(kind as never, {}, { signal })) as Named[];
        return entries.map(
          ({ id, comboId, zoneId, name }) => [`${kind} ${id ?? comboId ?? zoneId ?? ''}`, name] as const,
        );
      });
      return new Map((await Promise.all(named)).flat());
    },
  });
  return useCallback((kind, id) => names?.get(`${kind} ${id}`) ?? spelledOut(id), [names]);
}
