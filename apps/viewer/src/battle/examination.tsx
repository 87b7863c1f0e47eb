import { Stack } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import type { RulesetId } from '@skald/client';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { use } from 'react';
import type { ReactNode } from 'react';
import type { Fighter, Position } from '../games/game';
import { ShownView } from '../secrets/views';
import { Empty, Loading, Mishap } from '../shell/notices';
import { Vitals } from './roster';

/** The sheet comes from the server, so it is asked for only once the timeline has come to rest. */
const REST_MS = 400;

type Props<R extends RulesetId> = Position<R> & { readonly isPlaying: boolean };

export function Examination<R extends RulesetId>(
  props: Props<R> & { readonly id: string | undefined },
): ReactNode {
  const fighter = props.game.fightersOf(props.state).find(({ id }) => id === props.id);
  if (fighter) return <Examined key={fighter.id} {...props} fighter={fighter} />;
  const unseen = props.game.unseenOf?.(props.state).find(({ id }) => id === props.id);
  if (unseen) {
    return <Empty title={`${unseen.name} is out of sight`}>{unseen.lastSeen ?? 'Not seen yet'}.</Empty>;
  }
  return props.id === undefined ? (
    <Empty title="Nobody is selected">Pick someone on the board or in a team to examine them.</Empty>
  ) : (
    <Empty title="Not here yet">They enter the battle at a later event.</Empty>
  );
}

function Examined<R extends RulesetId>(props: Props<R> & { readonly fighter: Fighter }): ReactNode {
  const { battle, game, fighter, version, isPlaying } = props;
  const view = use(ShownView);
  const [rested] = useDebouncedValue(version, REST_MS);
  const sheet = useQuery({
    queryKey: ['examination', battle.id, view, fighter.id, rested],
    queryFn: ({ signal }) => battle.examine(fighter.id, { version: rested, signal }),
    placeholderData: keepPreviousData,
    staleTime: Infinity,
    enabled: !isPlaying,
  });
  const isBehind = rested !== version || sheet.isPlaceholderData;
  return (
    <Stack p="sm" gap="sm">
      <Vitals fighter={fighter} size="lg" />
      <Mishap title="The sheet did not load" error={sheet.error} onRetry={sheet.refetch} />
      {sheet.isPending &&
        (isPlaying ? <Empty title="Playing">Pause to see the rest.</Empty> : <Loading what="the sheet" />)}
      {sheet.data && (
        <Stack gap="sm" opacity={isBehind ? 0.5 : 1} aria-busy={isBehind}>
          <game.Sheet examined={sheet.data} />
        </Stack>
      )}
    </Stack>
  );
}
