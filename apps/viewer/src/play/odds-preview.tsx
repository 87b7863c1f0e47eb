import { Skeleton, Stack, Text } from '@mantine/core';
import type { Action, RulesetId } from '@skald/client';
import { useQuery } from '@tanstack/react-query';
import { use } from 'react';
import type { ReactNode } from 'react';
import type { Moment } from '../games/game';
import { ShownView } from '../secrets/views';
import { sentence } from '../shell/wording';

export function OddsPreview<R extends RulesetId>(
  props: Moment<R> & { readonly command: Action<R> },
): ReactNode {
  const { battle, game, state, version, command } = props;
  const view = use(ShownView);
  const odds = useQuery({
    queryKey: ['odds', battle.id, view, version, command],
    queryFn: ({ signal }) => battle.odds(command, { version, signal }),
    staleTime: Infinity,
  });
  if (odds.isPending) return <Skeleton height={104} role="status" aria-label="Working out the odds" />;
  return odds.isError ? (
    <Text size="sm" c="dimmed">
      No odds. {sentence(odds.error.message)}
    </Text>
  ) : (
    <Stack gap={6} role="group" aria-label="Odds">
      <game.Odds state={state} command={command} odds={odds.data} />
    </Stack>
  );
}
