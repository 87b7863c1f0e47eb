import { Button, Container, Group, Stack, Text, Title } from '@mantine/core';
import { IconDice5, IconPointFilled, IconSwords } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link, useParams } from 'react-router';
import { useAccess } from '../access/credentials';
import { MetadataBadges } from '../lists/metadata';
import { refreshEvery } from '../lists/refresh';
import { searchWith } from '../shell/address';
import { Failure, Loading, Mishap } from '../shell/notices';
import { Ledger } from './ledger';
import { Sheet } from './sheet';
import { useCharacterContent } from './use-character-content';

const REFRESH_MS = 3000;
const BUTTON = { component: Link, size: 'xs', variant: 'default' };

export function CharacterPage(): ReactNode {
  const { characterId = '' } = useParams();
  const { skald, token } = useAccess();
  const content = useCharacterContent();
  const {
    data: character,
    error,
    refetch,
  } = useQuery({
    queryKey: ['character', token, characterId],
    queryFn: ({ signal }) => skald.character(characterId).get({ signal }),
    refetchInterval: refreshEvery(REFRESH_MS),
  });
  if (!character) {
    return error ? (
      <Failure title="The character did not load" error={error} onRetry={refetch} />
    ) : (
      <Loading what="the character" />
    );
  }

  const { name, classId, level, metadata, battleId } = character;
  return (
    <Container size="lg" py="xl">
      <title>{`${name} · Skald`}</title>
      <Stack>
        <Group component="header" justify="space-between" align="flex-start">
          <Stack gap={0} miw={0} maw="100%">
            <Title order={1} size="h2">
              {name}
            </Title>
            <Text size="sm" c="dimmed">
              Level {level} {content.nameOf('classes', classId)} · {characterId}
            </Text>
            <MetadataBadges metadata={metadata} />
          </Stack>
          <Group gap={6}>
            {battleId !== null && (
              <Button
                {...BUTTON}
                variant="filled"
                to={`/battles/${battleId}`}
                leftSection={<IconPointFilled size={14} />}
              >
                In a battle now
              </Button>
            )}
            <Button
              {...BUTTON}
              to={`/${searchWith('', { characterId })}`}
              leftSection={<IconSwords size={14} />}
            >
              Its battles
            </Button>
            <Button
              {...BUTTON}
              to={`/audit${searchWith('', { tab: 'dice', characterId })}`}
              leftSection={<IconDice5 size={14} />}
            >
              Its dice
            </Button>
          </Group>
        </Group>
        <Mishap title="This sheet may be out of date" error={error} onRetry={refetch} />
        <Sheet character={character} content={content} />
        <Ledger key={characterId} character={character} nameOf={content.nameOf} />
      </Stack>
    </Container>
  );
}
