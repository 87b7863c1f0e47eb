import { Button, Group, NativeSelect } from '@mantine/core';
import type { RulesetId } from '@skald/client';
import type { ReactNode } from 'react';
import { AimForm } from './aim-form';
import type { Position } from '../games/game';
import { InThePast } from './in-the-past';
import { OrdersFrame } from './orders-frame';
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

  const { isBusy } = seat;

  if (onReturn) return <InThePast onReturn={onReturn} />;
  return (
    <OrdersFrame
      state={state}
      hasTurn={seat.orders && hasTurn}
      isBusy={isBusy}
      error={seat.error}
      onAuto={seat.sendAuto}
    >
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
    </OrdersFrame>
  );
}
