import { Button, Container, Group, Modal, Stack, Text, Title } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { IconPlus } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { MetadataHint } from '../lists/metadata';
import { Results, ShowOlder } from '../lists/results';
import { usePagedList } from '../lists/use-paged-list';
import { useAddress } from '../shell/address';
import { Empty, Failure, needsToken } from '../shell/notices';
import { BATTLE_FILTERS, battleFilterIn, BattleFilters } from './battle-filters';
import { BattleList } from './battle-list';
import { ScenarioGallery } from './scenario-gallery';

export function BattlesPage(): ReactNode {
  const [isChoosing, { open, close }] = useDisclosure();
  const [params] = useAddress();
  const filter = battleFilterIn(params);
  const list = usePagedList('battles', filter, (skald, page, signal) => skald.battles(page, { signal }));
  const isFiltered = BATTLE_FILTERS.some((name) => params.has(name));

  if (needsToken(list.error)) return <Failure title="The battles did not load" error={list.error} />;
  const isStoreEmpty = list.data?.length === 0 && !isFiltered && !list.isPlaceholderData;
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
          <BattleFilters />
          {filter ? (
            <Results what="the battles" query={list}>
              {(battles) => (
                <>
                  {battles.length > 0 ? (
                    <BattleList battles={battles} />
                  ) : (
                    <Empty title="No battle matches">Loosen a filter to see more.</Empty>
                  )}
                  <ShowOlder what="battles" list={list} />
                </>
              )}
            </Results>
          ) : (
            <MetadataHint />
          )}
        </Stack>
      )}
      <Modal opened={isChoosing} onClose={close} title="Start a scenario" size={1000}>
        <ScenarioGallery />
      </Modal>
    </Container>
  );
}
