import type { BalanceGroup } from '@skald/client';
import { useQuery } from '@tanstack/react-query';
import { useMemo } from 'react';
import { useAccess } from '../access/credentials';
import { namesIn } from '../games/names';
import type { Subject } from './balance-rows';

/** Where `tactics` defines each kind of thing that it counts. Other rulesets count things by name. */
const CONTENT_KINDS = new Map([
  ['class', 'classes'],
  ['monster', 'monsters'],
  ['summon', 'monsters'],
  ['ability', 'abilities'],
  ['combo', 'combos'],
  ['zone', 'zones'],
  ['status', 'statuses'],
  ['item', 'items'],
  ['currency', 'currencies'],
] as const);

export function useSubjectNames(ruleset: BalanceGroup['ruleset']): (subject: Subject) => string {
  const { skald, token } = useAccess();
  const isTactics = ruleset === 'tactics';
  const { data } = useQuery({
    queryKey: ['names in reports', token],
    enabled: isTactics,
    async queryFn({ signal }) {
      const content = skald.content('tactics');
      const lists = [...CONTENT_KINDS].map(
        async ([kind, list]) => [kind, await content.list(list, {}, { signal })] as const,
      );
      return Object.fromEntries(await Promise.all(lists));
    },
  });
  const nameOf = useMemo(() => namesIn(data), [data]);
  return ({ kind, id }) => {
    if (kind === 'seat') return `Seat ${id}`;
    return isTactics ? nameOf(kind, id) : id;
  };
}
