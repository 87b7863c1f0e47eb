import { Button, Group, Stack, Text, Title } from '@mantine/core';
import type { Character, CharacterEvent } from '@skald/client';
import { useState } from 'react';
import type { ReactNode } from 'react';
import { BattleLink } from '../battles/battle-link';
import type { NameOf } from '../games/names';
import { ChoiceFilter } from '../lists/filter-fields';
import classes from '../lists/lists.module.css';
import { Results } from '../lists/results';
import { Time } from '../lists/time';
import { useAddress } from '../shell/address';
import { Empty } from '../shell/notices';
import { entryText } from './entry-text';
import { useLedger } from './use-ledger';

const PAGE_SIZE = 50;

/** What an entry is about, as the address names it, and in words. */
function subjectOf({ data }: CharacterEvent, nameOf: NameOf): readonly [string, string] {
  if ('itemId' in data) return [`item:${data.itemId}`, nameOf('items', data.itemId)];
  if ('currencyId' in data) return [`currency:${data.currencyId}`, nameOf('currencies', data.currencyId)];
  if ('battleId' in data) return ['battles', 'Battles'];
  return ['levels', 'Experience and levels'];
}

export function Ledger({ character, nameOf }: Readonly<{ character: Character; nameOf: NameOf }>): ReactNode {
  const ledger = useLedger(character);
  const about = useAddress()[0].get('about');
  const [shown, setShown] = useState(PAGE_SIZE);
  const subjects = [...new Map(ledger.data?.map((entry) => subjectOf(entry, nameOf)))];
  return (
    <Stack component="section" gap="xs">
      <Group justify="space-between" align="flex-end">
        <Title order={2} size="h4">
          Ledger
        </Title>
        <ChoiceFilter
          name="about"
          label="About"
          usual="Everything"
          choices={subjects.sort(([, a], [, b]) => a.localeCompare(b))}
        />
      </Group>
      <Results what="the ledger" query={ledger}>
        {(all) => {
          const entries = all
            .filter((entry) => about === null || subjectOf(entry, nameOf)[0] === about)
            .reverse();
          if (entries.length === 0) {
            return <Empty title="No entry matches">The ledger has nothing about that.</Empty>;
          }
          return (
            <>
              <ol className={`panel ${classes.list}`} aria-label="Ledger">
                {entries.slice(0, shown).map((entry) => (
                  <li key={entry.version} className={classes.entry}>
                    <span>{entryText(entry, nameOf)}</span>
                    <Origin entry={entry} />
                    <Time at={entry.at} hasSeconds />
                  </li>
                ))}
              </ol>
              {entries.length > shown && (
                <Button variant="default" onClick={() => setShown(shown + PAGE_SIZE)}>
                  Show older entries
                </Button>
              )}
            </>
          );
        }}
      </Results>
    </Stack>
  );
}

function Origin({ entry: { data } }: { readonly entry: CharacterEvent }): ReactNode {
  if ('source' in data && data.source) return <BattleLink {...data.source} />;
  if ('battleId' in data) return <BattleLink battleId={data.battleId} />;
  return (
    <Text inherit c="dimmed">
      The operator{'reason' in data && data.reason !== undefined && `: ${data.reason}`}
    </Text>
  );
}
