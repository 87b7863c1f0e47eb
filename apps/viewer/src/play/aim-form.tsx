import { Button, Group, NativeSelect, Skeleton, Stack, Text } from '@mantine/core';
import type { Action, RulesetId } from '@skald/client';
import { useQuery } from '@tanstack/react-query';
import { use } from 'react';
import type { ReactNode } from 'react';
import type { Aim, Position } from '../games/game';
import { ShownView } from '../secrets/views';
import { sentence } from '../shell/wording';
import type { Seat } from './use-seat';

/** The target of an order, its odds, and the button that gives it. */
export function AimForm<R extends RulesetId>(
  props: Position<R> & Readonly<{ aim: Aim<R>; seat: Seat<R> }>,
): ReactNode {
  const { aim, seat } = props;
  const { order, choice } = aim;
  const listed = choice && !order.choices.includes(choice) ? [choice, ...order.choices] : order.choices;
  const options = listed.map(({ label }, index) => ({ value: String(index), label }));
  return (
    <Stack gap={8}>
      <Group gap={6} wrap="nowrap">
        <NativeSelect
          flex={1}
          size="xs"
          aria-label="Target"
          data={choice ? options : [{ value: '', label: 'Pick on the board…' }, ...options]}
          value={choice ? listed.indexOf(choice) : ''}
          onChange={({ target }) => {
            const picked = listed[Number(target.value)];
            if (picked) aim.choose(picked);
          }}
        />
        <Button
          size="xs"
          color={order.kind === 'final' ? 'red' : undefined}
          disabled={!choice}
          loading={seat.isBusy}
          onClick={() => choice && seat.send(choice.command)}
        >
          Confirm
        </Button>
        <Button size="xs" variant="default" onClick={seat.cancel}>
          Cancel
        </Button>
      </Group>
      {order.kind === 'attack' && choice && <OddsPreview {...props} command={choice.command} />}
    </Stack>
  );
}

function OddsPreview<R extends RulesetId>(props: Position<R> & { readonly command: Action<R> }): ReactNode {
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
      <game.Odds state={state} odds={odds.data} />
    </Stack>
  );
}
