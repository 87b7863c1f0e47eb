import { Alert, Button, Group, Text } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { IconPlayerPauseFilled, IconPlayerPlayFilled } from '@tabler/icons-react';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useAccess } from '../access/credentials';
import { daysIn, textsIn } from '../lists/address-filter';
import { FilterBar } from '../lists/filter-bar';
import { ChoiceFilter, DayFilters, TextFilter } from '../lists/filter-fields';
import classes from '../lists/lists.module.css';
import { refreshEvery } from '../lists/refresh';
import { Results } from '../lists/results';
import { useAddress } from '../shell/address';
import { Empty } from '../shell/notices';
import { sentence } from '../shell/wording';
import { FeedRow, keyOfRow } from './feed-row';

const PAGE_SIZE = 50;
/** It asks for the newest page rather than follow the stream, of which a busy game sends more than a page could show. */
const REFRESH_MS = 1000;

export function FeedPanel(): ReactNode {
  const { skald, token } = useAccess();
  const [params, change] = useAddress();
  const [isPaused, { open: pause, toggle }] = useDisclosure();
  const { type, ...others } = textsIn(params, ['type', 'practice', 'cursor']);
  const filter = { ...others, ...daysIn(params), type: type?.match(/[^\s,]+/g) ?? undefined };
  const isNewest = others.cursor === undefined;
  const feed = useQuery({
    queryKey: ['feed', token, filter],
    queryFn: ({ signal }) =>
      skald.feed({ ...filter, order: 'newest', context: true, limit: PAGE_SIZE }, { signal }).page(),
    placeholderData: keepPreviousData,
    refetchInterval: isNewest && !isPaused && refreshEvery(REFRESH_MS),
  });

  function goTo(cursor: string | null): void {
    change({ cursor });
    scrollTo(0, 0);
  }

  return (
    <>
      <FilterBar
        names={['type', 'practice', 'from', 'to']}
        main={<TextFilter name="type" label="Event types" placeholder="BattleEnded, ItemGranted" />}
      >
        <ChoiceFilter
          name="practice"
          label="Practice"
          usual="Included"
          choices={[
            ['false', 'Left out'],
            ['true', 'Only practice'],
          ]}
        />
        <DayFilters />
      </FilterBar>
      <Results what="the feed" query={feed}>
        {({ items, next, warnings = [] }) => (
          <>
            <Group justify="space-between" wrap="nowrap">
              <Text size="sm" c="dimmed" role="status">
                {isNewest ? stateOf(isPaused, feed.isError) : 'These are older events, newest first.'}
              </Text>
              {isNewest ? (
                <Button
                  size="xs"
                  variant="default"
                  flex="none"
                  leftSection={
                    isPaused ? <IconPlayerPlayFilled size={12} /> : <IconPlayerPauseFilled size={12} />
                  }
                  onClick={toggle}
                >
                  {isPaused ? 'Resume' : 'Pause'}
                </Button>
              ) : (
                <Button size="xs" variant="default" flex="none" onClick={() => goTo(null)}>
                  Back to the newest
                </Button>
              )}
            </Group>
            {warnings.map((warning) => (
              <Alert key={warning} color="yellow" p="sm">
                {sentence(warning)}
              </Alert>
            ))}
            {items.length > 0 ? (
              <ol className={`panel ${classes.list}`} aria-label="Events">
                {items.map((row) => (
                  <FeedRow key={keyOfRow(row)} row={row} onOpen={pause} />
                ))}
              </ol>
            ) : (
              <Empty title="No events">None that passes the filters has happened yet.</Empty>
            )}
            {next !== null && (
              <Button variant="default" onClick={() => goTo(next)}>
                Older events
              </Button>
            )}
          </>
        )}
      </Results>
    </>
  );
}

function stateOf(isPaused: boolean, hasFailed: boolean): string {
  if (isPaused) return 'Paused.';
  return hasFailed ? 'Not live: these are the last events that came.' : 'Live: new events appear at the top.';
}
