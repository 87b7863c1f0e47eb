import { Button, Group, NativeSelect } from '@mantine/core';
import type { RulesetId } from '@skald/client';
import { useRef } from 'react';
import type { ReactNode, RefObject } from 'react';
import type { Order, Moment } from '../games/game';
import { sentence } from '../shell/wording';
import { AimForm } from './aim-form';
import { InThePast } from './in-the-past';
import { OrdersFrame } from './orders-frame';
import classes from './play.module.css';
import type { Seat } from './use-seat';

interface Props<R extends RulesetId> extends Moment<R> {
  readonly seat: Seat<R>;
  /** The panel that holds the board. */
  readonly stage: RefObject<HTMLElement | null>;
  readonly onSelect: (fighterId: string) => void;
  /** Given while an earlier version is on show. */
  readonly onReturn: (() => void) | undefined;
}

export function PlayPanel<R extends RulesetId>(props: Props<R>): ReactNode {
  const { game, state, seat, onReturn } = props;
  const { orders, actors, actor, aim } = seat;
  const hasTurn = orders?.some(({ kind }) => kind !== 'final');
  const buttons = useRef<HTMLDivElement>(null);

  function cancel(): void {
    buttons.current?.querySelector<HTMLElement>('[aria-pressed=true]')?.focus();
    seat.cancel();
  }

  if (onReturn) return <InThePast onReturn={onReturn} />;
  return (
    <OrdersFrame state={state} hasTurn={hasTurn} commands={seat}>
      {actor && (
        <NativeSelect
          size="xs"
          aria-label="Unit"
          data={actors.map(({ id, name }) => ({ value: id, label: name }))}
          value={actor.id}
          onChange={({ target }) => props.onSelect(target.value)}
        />
      )}
      {hasTurn && game.Means && <game.Means state={state} actorId={actor?.id} />}
      <Group ref={buttons} gap={5}>
        {orders?.map((order, index) => (
          <OrderButton key={index} order={order} seat={seat} />
        ))}
      </Group>
      {aim && <AimForm {...props} aim={aim} onCancel={cancel} />}
    </OrdersFrame>
  );
}

function OrderButton<R extends RulesetId>({
  order,
  seat,
}: Readonly<{ order: Order<R>; seat: Seat<R> }>): ReactNode {
  const { label, kind, cost, text, unavailable } = order;
  const isAimed = seat.aim?.order === order;
  const isAvailable = unavailable === undefined;
  const isFinal = kind === 'final' && isAvailable;
  return (
    <Button
      size="compact-sm"
      fz="xs"
      maw="100%"
      className={isAvailable ? undefined : classes.unavailable}
      variant={isAimed ? 'filled' : isFinal ? 'subtle' : 'default'}
      color={isFinal ? 'red' : undefined}
      title={isAvailable ? text : sentence(unavailable)}
      aria-label={isAvailable ? label : `${label} (unavailable)`}
      aria-description={cost}
      aria-pressed={kind === 'instant' && isAvailable ? undefined : isAimed}
      disabled={seat.isBusy}
      onClick={() => seat.press(order)}
    >
      {label}
      {cost !== undefined && <span className={classes.cost} data-cost={cost} />}
    </Button>
  );
}
