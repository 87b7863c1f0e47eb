import { Code, Container, Stack, Text, Title } from '@mantine/core';
import type { CharacterSummary } from '@skald/client';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { NameOf } from '../games/names';
import { metadataIn, textsIn } from '../lists/address-filter';
import { FilterBar } from '../lists/filter-bar';
import { ChoiceFilter, SearchFilter } from '../lists/filter-fields';
import classes from '../lists/lists.module.css';
import { MetadataBadges, MetadataFilter, MetadataHint } from '../lists/metadata';
import { Results, ShowOlder } from '../lists/results';
import { Time } from '../lists/time';
import { usePagedList } from '../lists/use-paged-list';
import { useAddress } from '../shell/address';
import { Empty, Failure, needsToken } from '../shell/notices';
import { shortId } from '../shell/wording';
import { useCharacterContent } from './use-character-content';

const AS_WRITTEN = ['search', 'classId'];
const FILTERS = [...AS_WRITTEN, 'metadata'];

export function CharactersPage(): ReactNode {
  const [params] = useAddress();
  const content = useCharacterContent();
  const metadata = metadataIn(params);
  const list = usePagedList(
    'characters',
    metadata && { ...textsIn(params, AS_WRITTEN), metadata },
    (skald, filter, signal) => skald.characters(filter, { signal }),
  );
  if (needsToken(list.error)) return <Failure title="The characters did not load" error={list.error} />;

  const none = FILTERS.some((name) => params.has(name)) ? (
    <Empty title="No character matches">Loosen a filter to see more.</Empty>
  ) : (
    <Empty title="No characters yet">
      A character is a hero that keeps its experience, purse and items between battles.{' '}
      <Code>POST /v1/characters</Code> makes one.
    </Empty>
  );
  return (
    <Container size="lg" py="xl">
      <title>Characters · Skald</title>
      <Stack>
        <Title order={1} size="h2">
          Characters
        </Title>
        <FilterBar names={FILTERS} main={<SearchFilter placeholder="A character’s name or id" />}>
          <ChoiceFilter
            name="classId"
            label="Class"
            choices={content.classes.map(({ id, name }) => [id, name])}
          />
          <MetadataFilter />
        </FilterBar>
        {metadata ? (
          <Results what="the characters" query={list}>
            {(characters) => (
              <>
                {characters.length > 0 ? (
                  <CharacterList characters={characters} nameOf={content.nameOf} />
                ) : (
                  none
                )}
                <ShowOlder what="characters" list={list} />
              </>
            )}
          </Results>
        ) : (
          <MetadataHint />
        )}
      </Stack>
    </Container>
  );
}

function CharacterList({
  characters,
  nameOf,
}: Readonly<{ characters: readonly CharacterSummary[]; nameOf: NameOf }>): ReactNode {
  return (
    <ul className={`panel ${classes.list}`} aria-label="Characters">
      {characters.map(({ characterId, name, classId, level, metadata, createdAt }) => (
        <li key={characterId}>
          <Link to={`/characters/${characterId}`} className={classes.row}>
            <div>
              <Text fw={600} truncate>
                {name}
              </Text>
              <Text size="xs" c="dimmed">
                {shortId(characterId)}
              </Text>
              <MetadataBadges metadata={metadata} />
            </div>
            <Text size="sm" truncate>
              {nameOf('classes', classId)}
            </Text>
            <Text size="sm" fw={600}>
              Level {level}
            </Text>
            <Time at={createdAt} />
          </Link>
        </li>
      ))}
    </ul>
  );
}
