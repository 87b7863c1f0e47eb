import { Stack, Text } from '@mantine/core';
import { skipToken, useQuery } from '@tanstack/react-query';
import { useMemo } from 'react';
import type { ReactNode } from 'react';
import { useAccess } from '../access/credentials';
import { resetKeptFields, useAddressFields, useKeptFields } from '../balance/form-fields';
import { useAddress } from '../shell/address';
import { Empty, Loading, Mishap } from '../shell/notices';
import { keepQuestion, questionOf } from './asked-questions';
import { MatchupsForm } from './matchups-form';
import { MatchupsView } from './matchups-view';
import { faultOf, isSame, NO_TERMS, requestOf, SIDES, swapped } from './question';
import type { Question } from './question';

export function MatchupsPanel(): ReactNode {
  const { skald, token } = useAccess();
  const [params, changeAddress] = useAddress();
  const askedId = params.get('asked') ?? '';
  const asked = useMemo(() => questionOf(askedId), [askedId]);
  const [terms, choose] = useAddressFields(NO_TERMS);
  const listsKey = `matchups-lists:${asked ? askedId : ''}`;
  const [lists, write] = useKeptFields(listsKey, {
    attackers: asked?.attackers ?? '',
    defenders: asked?.defenders ?? '',
  });
  const draft = { ...lists, ...terms };
  const { data, error, isFetching, refetch } = useQuery({
    queryKey: ['matchups', token, askedId],
    queryFn: asked ? ({ signal }) => skald.matchups(requestOf(asked), { signal }) : skipToken,
    // The table of two army books takes megabytes.
    gcTime: 0,
    structuralSharing: false,
    refetchOnReconnect: false,
  });
  const isCurrent = asked !== undefined && isSame(asked, draft);
  const isListFaulty = SIDES.some((side) => faultOf(error, side) !== undefined);

  function ask(question: Question): void {
    changeAddress({ ...terms, asked: keepQuestion(question), attacker: null, defender: null });
    // Back then shows the earlier table with its own lists.
    if (asked) resetKeptFields(listsKey);
  }

  function swap(): void {
    if (isCurrent) ask(swapped(draft));
    else write({ attackers: lists.defenders, defenders: lists.attackers });
  }

  return (
    <Stack mt="md">
      <Text c="dimmed">The exact odds of each unit of one list against each unit of another.</Text>
      <MatchupsForm
        question={draft}
        refusal={isCurrent ? error : null}
        isBusy={isFetching}
        onWrite={write}
        onChoose={choose}
        onSwap={swap}
        onSubmit={() => (isCurrent ? void refetch() : ask(draft))}
      />
      {!isListFaulty && <Mishap title="The lists were not compared" error={error} />}
      {data && asked && !error && <MatchupsView table={data} question={asked} isCurrent={isCurrent} />}
      {!data && isFetching && <Loading what="the matchups" />}
      {!data && !isFetching && (!error || isListFaulty) && (
        <div className="panel">
          <Empty title="No matchups yet">
            {askedId && !asked && 'The lists of this address stay in the tab that compared them. '}
            Paste two army lists or open their files: list text, an Army Forge export or a whole army book.
          </Empty>
        </div>
      )}
    </Stack>
  );
}
