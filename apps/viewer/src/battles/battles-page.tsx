import { Button, Container, Group, Modal, Stack, Text, Title } from '@mantine/core';
import { useDebouncedValue, useDisclosure } from '@mantine/hooks';
import { SkaldError } from '@skald/client';
import { IconPlus } from '@tabler/icons-react';
import { keepPreviousData, useInfiniteQuery } from '@tanstack/react-query';
import { useState } from 'react';
import type { ReactNode } from 'react';
import { useAccess } from '../access/credentials';
import { Empty, Failure, Loading, Mishap } from '../shell/notices';
import { BattleFilters, filterOf, NO_FILTERS } from './battle-filters';
import { BattleList } from './battle-list';
import { ScenarioGallery } from './scenario-gallery';

const PAGE_SIZE = 25;
const REFRESH_MS = 5000;

export function BattlesPage(): ReactNode {
  const { skald, token } = useAccess();
  const [isChoosing, { open, close }] = useDisclosure();
  const [typed, setTyped] = useState(NO_FILTERS);
  const [filters] = useDebouncedValue(typed, 200);
  const list = useInfiniteQuery({
    queryKey: ['battles', token, filters],
    queryFn: ({ pageParam, signal }) =>
      skald.battles({ ...filterOf(filters), limit: PAGE_SIZE }, { signal }).page(pageParam),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: ({ next }) => next,
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) =>
      state.data !== undefined && !(state.error instanceof SkaldError) && REFRESH_MS,
  });
  const battles = list.data?.pages.flatMap(({ items }) => items);
  const isFiltered = [typed, filters].some((some) => Object.values(some).some(Boolean));

  if (list.isPending) return <Loading what="battles" />;
  if (!battles && !isFiltered) {
    return <Failure title="The battles did not load" error={list.error} onRetry={list.refetch} />;
  }
  const isStoreEmpty = battles?.length === 0 && !isFiltered && !list.isPlaceholderData;
  return (
    <Container size="lg" py="xl">
      <title>Battles · Skald</title>
      <Group justify="space-between" mb={isStoreEmpty ? 4 : 'md'}>
        <Title order={1} size="h2">
          {isStoreEmpty ? 'Start your first battle' : 'Battles'}
        </Title>
        {!isStoreEmpty && (
          <Button leftSection={<IconPlus size={16} />} onClick={open}>
            New battle
          </Button>
        )}
      </Group>
      {isStoreEmpty ? (
        <Stack gap="lg">
          <Text c="dimmed">
            Pick a scenario and take a seat. Every roll is kept, to replay, fork and verify.
          </Text>
          <ScenarioGallery />
        </Stack>
      ) : (
        <Stack>
          <BattleFilters filters={typed} onChange={setTyped} />
          <Mishap title="The battles did not load" error={list.error} onRetry={list.refetch} />
          {battles?.length === 0 && <Empty title="No battle matches">Loosen a filter to see more.</Empty>}
          {battles && battles.length > 0 && <BattleList battles={battles} />}
          {list.hasNextPage && (
            <Button
              variant="default"
              loading={list.isFetchingNextPage}
              onClick={() => void list.fetchNextPage()}
            >
              Show older battles
            </Button>
          )}
        </Stack>
      )}
      <Modal opened={isChoosing} onClose={close} title="Start a scenario" size={1000}>
        <ScenarioGallery />
      </Modal>
    </Container>
  );
}
