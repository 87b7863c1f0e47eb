import { Button, Group, Stack, Text } from '@mantine/core';
import type { RulesetId } from '@skald/client';
import { useEffect, useId, useRef } from 'react';
import type { KeyboardEvent, ReactNode, RefObject } from 'react';
import type { Aim, Moment } from '../games/game';
import { sentence } from '../shell/wording';
import { ChoiceList, KeyHints, OptionButtons } from './aim-controls';
import { OddsPreview } from './odds-preview';
import classes from './play.module.css';
import { useAimKeys } from './use-aim-keys';
import type { Seat } from './use-seat';

interface Props<R extends RulesetId> extends Moment<R> {
  readonly aim: Aim<R>;
  readonly seat: Seat<R>;
  /** The panel that holds the board. */
  readonly stage: RefObject<HTMLElement | null>;
  readonly onCancel: () => void;
}

/** What an order is, where it is aimed, what it would do there, and the button that gives it. */
export function AimForm<R extends RulesetId>(props: Props<R>): ReactNode {
  const { game, state, aim, seat, stage, onCancel } = props;
  const { order, command } = aim;
  const isAvailable = order.unavailable === undefined;
  const obstacle = order.unavailable ?? aim.refusal;
  const hintsId = useId();
  useAimKeys(aim, onCancel);

  const form = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!form.current) return;
    form.current.focus({ preventScroll: true });
    // On a narrow screen the form lies over the foot of the window, and it is the board that may be out of sight.
    const isSheet = getComputedStyle(form.current).position === 'fixed';
    if (isSheet) stage.current?.scrollIntoView({ block: 'start' });
    else form.current.scrollIntoView({ block: 'nearest' });
  }, [order, stage]);

  function confirm(): void {
    if (command) seat.send(command);
  }
  function confirmByKey(event: KeyboardEvent): void {
    if (event.target !== event.currentTarget || (event.key !== 'Enter' && event.key !== ' ')) return;
    event.preventDefault();
    // Space would start the replay.
    event.stopPropagation();
    // The key that opened the form may still be held.
    if (!event.repeat) confirm();
  }

  return (
    <Stack
      ref={form}
      gap={6}
      className={classes.aim}
      data-aiming
      tabIndex={0}
      role="group"
      aria-label={`Aiming: ${order.label}`}
      aria-describedby={hintsId}
      onKeyDown={confirmByKey}
    >
      <Text size="sm">
        <b>{order.label}</b>{' '}
        <Text span size="xs" c="dimmed">
          {[order.cost ?? [], order.facts ?? []].flat().join(' · ')}
        </Text>
      </Text>
      <Group gap={6} wrap="nowrap" justify="flex-end" className={classes.confirmation}>
        {isAvailable && (
          <>
            <ChoiceList aim={aim} />
            <Button
              size="xs"
              color={order.kind === 'final' ? 'red' : undefined}
              disabled={!command}
              loading={seat.isBusy}
              onClick={confirm}
            >
              Confirm
            </Button>
          </>
        )}
        <Button size="xs" variant="default" onClick={onCancel}>
          {isAvailable ? 'Cancel' : 'Close'}
        </Button>
      </Group>
      <OptionButtons aim={aim} />
      <div aria-live="polite">
        {obstacle !== undefined && (
          <Text size="sm" c="var(--harm)">
            {sentence(obstacle)}
          </Text>
        )}
        {command && game.Preview && <game.Preview state={state} command={command} />}
      </div>
      {command && order.kind === 'attack' && <OddsPreview {...props} command={command} />}
      {order.text !== undefined && <Text size="xs">{order.text}</Text>}
      <KeyHints aim={aim} id={hintsId} className={classes.keys} />
    </Stack>
  );
}
