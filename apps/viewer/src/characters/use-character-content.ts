import type { Definition } from '@skald/client';
import { useQuery } from '@tanstack/react-query';
import { useMemo } from 'react';
import { useAccess } from '../access/credentials';
import { namesIn } from '../games/names';
import type { NameOf } from '../games/names';

const KINDS = ['classes', 'currencies', 'items', 'levels'] as const;

type Lists = { readonly [Kind in (typeof KINDS)[number]]: readonly Definition<'tactics', Kind>[] };

const NOT_YET: Lists = { classes: [], currencies: [], items: [], levels: [] };

export interface CharacterContent extends Lists {
  readonly nameOf: NameOf;
}

/** The content that characters go by. Until it has come, ids are spelled out. */
export function useCharacterContent(): CharacterContent {
  const { skald, token } = useAccess();
  const { data = NOT_YET } = useQuery({
    queryKey: ['content of characters', token],
    async queryFn({ signal }) {
      const content = skald.content('tactics');
      const lists = KINDS.map(async (kind) => [kind, await content.list(kind, {}, { signal })] as const);
      return Object.fromEntries(await Promise.all(lists)) as unknown as Lists;
    },
  });
  return useMemo(() => ({ ...data, nameOf: namesIn(data) }), [data]);
}
