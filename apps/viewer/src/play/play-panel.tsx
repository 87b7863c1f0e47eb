import { Button, Group, NativeSelect, Stack, Text } from '@mantine/core';
import type { RulesetId } from '@skald/client';
import { IconRobot } from '@tabler/icons-react';
import { useEffect, useRef } from 'react';
import type { ReactNode } from 'react';
import { Mishap } from '../shell/notices';
import { AimForm } from './aim-form';
import type { Position } from '../games/game';
import type { Seat } from './use-seat';

interface Props<R extends RulesetId> extends Position<R> {
  readonly seat: Seat<R>;
  readonly selectedId: string | undefined;
  readonly onSelect: (fighterId: string) => void;
  /** Given while an earlier version is on show. */
  readonly onReturn: (() => void) | undefined;
}

export function PlayPanel<R extends RulesetId>(props: Props<R>): ReactNode {
  const { game, state, seat, selectedId, onReturn } = props;
  const { orders = [], aim } = seat;
  const actors = game.fightersOf(state).filter(({ id }) => orders.some(({ actorId }) => actorId === id));
  const actor = actors.find(({ id }) => id === (aim?.order.actorId ?? selectedId)) ?? actors[0];
  const shown = orders.filter(({ actorId }) => actorId === undefined || actorId === actor?.id);
  const hasTurn = orders.some(({ kind }) => kind !== 'final');

  // An order's buttons go when it is given. Focus stays in the panel, so that Tab leads to the next ones.
  const panel = useRef<HTMLDivElement>(null);
  const { isBusy } = seat;
  useEffect(() => {
    if (isBusy) panel.current?.focus({ preventScroll: true });
  }, [isBusy]);

  if (onReturn) {
    return (
      <Group p="sm" justify="space-between" component="section" aria-label="Orders">
        <Text size="sm" c="dimmed">
          You are looking at the past.
        </Text>
        <Button size="xs" variant="light" onClick={onReturn}>
          Back to the present
        </Button>
      </Group>
    );
  }
  return (
    <Stack
      ref={panel}
      tabIndex={-1}
      style={{ outline: 'none' }}
      p="sm"
      gap={8}
      mih={112}
      component="section"
      aria-label="Orders"
      aria-busy={isBusy || !seat.orders}
    >
      <Group justify="space-between" wrap="nowrap" mih={30}>
        <h2 className="eyebrow" aria-live="polite">
          {headingOf(state.status, seat.orders && hasTurn)}
        </h2>
        {hasTurn && state.status === 'active' && (
          <Button
            size="xs"
            variant="subtle"
            leftSection={<IconRobot size={14} />}
            disabled={isBusy}
            onClick={() => seat.send({ type: 'auto' })}
          >
            Let the bot play
          </Button>
        )}
      </Group>
      {actor && (
        <NativeSelect
          size="xs"
          aria-label="Unit"
          data={actors.map(({ id, name }) => ({ value: id, label: name }))}
          value={actor.id}
          onChange={({ target }) => props.onSelect(target.value)}
        />
      )}
      <Group gap={5}>
        {shown.map((order, index) => (
          <Button
            key={index}
            size="compact-sm"
            fz="xs"
            variant={aim?.order === order ? 'filled' : order.kind === 'final' ? 'subtle' : 'default'}
            color={order.kind === 'final' ? 'red' : undefined}
            aria-pressed={order.kind === 'instant' ? undefined : aim?.order === order}
            disabled={isBusy}
            onClick={() => seat.press(order)}
          >
            {order.label}
          </Button>
        ))}
      </Group>
      {aim && <AimForm {...props} aim={aim} />}
      <Mishap title="That did not go through" error={seat.error} />
    </Stack>
  );
}

function headingOf(status: 'active' | 'ended', hasTurn: boolean | undefined): string {
  if (hasTurn === undefined) return 'Playing…';
  if (!hasTurn) return 'Waiting for the other side';
  return status === 'active' ? 'Your move' : 'The spoils';
}
