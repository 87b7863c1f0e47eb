import type { Listing, SkaldClient } from '@skald/client';
import { keepPreviousData, useInfiniteQuery } from '@tanstack/react-query';
import type { UseInfiniteQueryResult } from '@tanstack/react-query';
import { useAccess } from '../access/credentials';
import { refreshEvery } from './refresh';

const PAGE_SIZE = 25;
const REFRESH_MS = 5000;

export type PagedList<Item> = UseInfiniteQueryResult<Item[]>;

/** A list that keeps itself current. With no filter, nothing is asked. */
export function usePagedList<Filter extends object, Item>(
  name: string,
  filter: Filter | undefined,
  listingOf: (
    skald: SkaldClient,
    filter: Filter & { limit: number },
    signal: AbortSignal,
  ) => Listing<Item, string>,
): PagedList<Item> {
  const { skald, token } = useAccess();
  return useInfiniteQuery({
    queryKey: [name, token, filter],
    enabled: filter !== undefined,
    queryFn: ({ pageParam, signal }) =>
      listingOf(skald, { ...(filter as Filter), limit: PAGE_SIZE }, signal).page(pageParam),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: ({ next }) => next,
    select: ({ pages }) => pages.flatMap(({ items }) => items),
    placeholderData: keepPreviousData,
    refetchInterval: refreshEvery(REFRESH_MS),
  });
}
