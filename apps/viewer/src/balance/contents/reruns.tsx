import { Button, Checkbox, Group, Stack, Text } from '@mantine/core';
import type { Rerun } from '@skald/client';
import { useInfiniteQuery, useQueries } from '@tanstack/react-query';
import { useEffect } from 'react';
import type { ReactNode } from 'react';
import { useAccess } from '../../access/credentials';
import lists from '../../lists/lists.module.css';
import { useAddress } from '../../shell/address';
import { Loading, Mishap } from '../../shell/notices';
import { counted, figure } from '../../shell/wording';
import classes from '../balance.module.css';
import { useAddressFields } from '../form-fields';
import { RerunEntry } from './rerun-entry';
import type { Hashes } from './use-content-side';

const PAGE_SIZE = 10;
/** However many an address asks for. `skald rerun --all` is for more. */
const MOST_BATTLES = 200;

/** A rerun stores nothing and always comes out the same, so the address needs only how many there are. */
export function Reruns({ ruleset, hashes }: Readonly<{ ruleset: string; hashes: Hashes }>): ReactNode {
  const { skald, token } = useAccess();
  const [params, changeAddress] = useAddress();
  const wanted = Math.min(MOST_BATTLES, Math.max(0, Number(params.get('reruns')) || 0));
  const [{ playedWith, practice }, choose] = useAddressFields({ playedWith: 'before', practice: 'true' });
  const filter = {
    ruleset,
    status: 'ended' as const,
    contentHash: playedWith === 'any' ? undefined : hashes.before,
    practice: practice === 'false' ? false : undefined,
  };
  const list = useInfiniteQuery({
    queryKey: ['battles-to-rerun', token, filter],
    queryFn: ({ pageParam, signal }) =>
      skald.battles({ ...filter, limit: PAGE_SIZE }, { signal }).page(pageParam),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: ({ next }) => next,
    enabled: wanted > 0,
  });
  const found = wanted > 0 ? (list.data?.pages.flatMap(({ items }) => items) ?? []) : [];
  const battles = found.slice(0, wanted);
  const reruns = useQueries({
    queries: battles.map(({ battleId }) => ({
      queryKey: ['rerun', token, battleId, hashes.after],
      queryFn: ({ signal }: { signal: AbortSignal }) =>
        skald.battle(battleId).rerun({ contentHash: hashes.after }, { signal }),
      staleTime: Infinity,
    })),
  });

  // A page at a time, since the server reruns on one thread.
  const isRerunning = list.isFetching || reruns.some(({ isPending }) => isPending);
  const needsPage = !isRerunning && !list.isError && list.hasNextPage && found.length < wanted;
  const { fetchNextPage } = list;
  useEffect(() => {
    if (needsPage) void fetchNextPage();
  }, [needsPage, fetchNextPage]);
  const hasMore = battles.length < MOST_BATTLES && (list.hasNextPage || found.length > battles.length);

  return (
    <Stack gap="sm">
      <Text size="sm" c="dimmed">
        Ended battles are played again under the content after, with their own dice and commands. Players
        would have played otherwise from the first difference on, so take each winner as one sample.
      </Text>
      <Group gap="md" style={{ rowGap: 8 }}>
        <Checkbox
          radius="sm"
          label="Only those played with the content before"
          checked={playedWith !== 'any'}
          onChange={({ target }) => choose({ playedWith: target.checked ? 'before' : 'any' })}
        />
        <Checkbox
          radius="sm"
          label="Practice battles too"
          checked={practice !== 'false'}
          onChange={({ target }) => choose({ practice: String(target.checked) })}
        />
      </Group>
      {list.isLoading && <Loading what="the battles" />}
      <Mishap title="The battles did not load" error={list.error} onRetry={list.refetch} />
      {wanted > 0 && list.isSuccess && (
        <Text size="sm" fw={600} role="status">
          {battles.length === 0
            ? 'No ended battle passes these filters.'
            : summaryOf(
                reruns.flatMap(({ data }) => data ?? []),
                battles.length,
              )}
        </Text>
      )}
      {battles.length > 0 && (
        <ul className={`panel ${lists.list}`}>
          {battles.map((battle, index) => (
            <li key={battle.battleId} className={classes.entry}>
              <RerunEntry battle={battle} rerun={reruns[index]} beforeHash={hashes.before} />
            </li>
          ))}
        </ul>
      )}
      {(wanted === 0 || hasMore) && (
        <Button
          style={{ alignSelf: 'start' }}
          variant={wanted === 0 ? 'filled' : 'default'}
          loading={isRerunning}
          onClick={() => changeAddress({ reruns: String(battles.length + PAGE_SIZE) }, { replace: true })}
        >
          {wanted === 0 ? 'Rerun the latest battles' : 'Rerun older battles'}
        </Button>
      )}
    </Stack>
  );
}

function summaryOf(reruns: readonly Rerun[], battles: number): string {
  const count = (field: 'differs' | 'outcomeDiffers'): string =>
    figure(reruns.filter((rerun) => rerun[field]).length);
  const done = `${figure(reruns.length)} of ${counted(battles, 'battle')} rerun`;
  return `${done}: ${count('differs')} with a difference, ${count('outcomeDiffers')} with another winner.`;
}
