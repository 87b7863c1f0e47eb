import { Stack, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import type { ReactNode } from 'react';
import { useAccess } from '../access/credentials';
import { Empty, Loading, Mishap } from '../shell/notices';
import { MatchupsForm } from './matchups-form';
import { MatchupsView } from './matchups-view';
import { FIRST_READING } from './measures';
import { faultOf, isSame, SIDES, swapped } from './question';
import type { Question } from './question';

export function MatchupsPanel(): ReactNode {
  const { skald, token } = useAccess();
  const [draft, setDraft] = useState<Question>({ attackers: '', defenders: '', cover: false });
  const [asked, setAsked] = useState<Question>();
  const [reading, setReading] = useState(FIRST_READING);
  const { data, error, isFetching, refetch } = useQuery({
    queryKey: ['matchups', token, asked],
    queryFn: ({ signal }) => asked && skald.matchups(asked, { signal }),
    enabled: asked !== undefined,
    // The table of two army books takes megabytes.
    gcTime: 0,
    structuralSharing: false,
    refetchOnReconnect: false,
  });
  const isCurrent = asked !== undefined && isSame(asked, draft);
  const isListFaulty = SIDES.some((side) => faultOf(error, side) !== undefined);

  return (
    <Stack mt="md">
      <Text c="dimmed">The exact odds of each unit of one list against each unit of another.</Text>
      <MatchupsForm
        question={draft}
        refusal={isCurrent ? error : null}
        isBusy={isFetching}
        onChange={(change) => setDraft((latest) => ({ ...latest, ...change }))}
        onSwap={() => {
          setDraft(swapped(draft));
          if (isCurrent) setAsked(swapped(draft));
        }}
        onSubmit={() => (isCurrent ? void refetch() : setAsked(draft))}
      />
      {!isListFaulty && <Mishap title="The lists were not compared" error={error} />}
      {data && asked && !error && (
        <MatchupsView
          table={data}
          question={asked}
          isCurrent={isCurrent}
          reading={reading}
          onRead={setReading}
        />
      )}
      {!data && isFetching && <Loading what="the matchups" />}
      {!data && !isFetching && (!error || isListFaulty) && (
        <div className="panel">
          <Empty title="No matchups yet">
            Paste two army lists or open their files: list text, an Army Forge export or a whole army book.
          </Empty>
        </div>
      )}
    </Stack>
  );
}
