import { Button, Stack } from '@mantine/core';
import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Failure, Loading, Mishap, needsToken } from '../shell/notices';
import classes from './lists.module.css';
import type { PagedList } from './use-paged-list';

interface Props<Data> {
  /** Such as "the battles". */
  readonly what: string;
  readonly query: Pick<UseQueryResult<Data>, 'data' | 'error' | 'isPending' | 'isPlaceholderData'> & {
    readonly refetch: () => unknown;
  };
  readonly children: (data: Data) => ReactNode;
}

/** What a query found. While it is still the answer to the filters before, it is marked as busy. */
export function Results<Data>({ what, query, children }: Props<Data>): ReactNode {
  const { data, error, isPending, isPlaceholderData, refetch } = query;
  const failure = { title: `Could not load ${what}`, error, onRetry: refetch };
  if (isPending) return <Loading what={what} />;
  if (needsToken(error)) return <Failure {...failure} />;
  return (
    <Stack className={classes.results} aria-busy={isPlaceholderData}>
      <Mishap {...failure} />
      {data !== undefined && children(data)}
    </Stack>
  );
}

export function ShowOlder({ what, list }: Readonly<{ what: string; list: PagedList<unknown> }>): ReactNode {
  if (!list.hasNextPage) return null;
  return (
    <Button variant="default" loading={list.isFetchingNextPage} onClick={() => void list.fetchNextPage()}>
      Show older {what}
    </Button>
  );
}
