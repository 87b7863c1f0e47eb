import { Button, Group, Text, TextInput } from '@mantine/core';
import type { Action, BattleClient } from '@skald/client';
import { useState } from 'react';
import type { ReactNode } from 'react';
import { OrdersFrame } from '../play/orders-frame';
import { useCommands } from '../play/use-commands';
import { figure } from '../shell/wording';
import { labelOf } from './action-label';

const MAX_BUTTONS = 60;

interface Props {
  readonly battle: BattleClient;
  readonly version: number;
  readonly status: 'active' | 'ended';
  /** Whether the state that the actions are for is on show yet. */
  readonly isShown: boolean;
}

export function ActionButtons({ battle, version, status, isShown }: Props): ReactNode {
  const { legal, isBusy, error, send } = useCommands(battle, version, true);
  const [search, setSearch] = useState('');
  // Conceding cannot be undone, so it takes a second press.
  const [armed, setArmed] = useState<Action>();
  const actions = (isShown && legal?.actions) || [];
  const moves = actions.filter(({ type }) => type !== 'concede');
  const isLong = moves.length > MAX_BUTTONS;
  const words = isLong ? search.toLowerCase().split(/\s+/) : [];
  const matches = moves.filter((move) => words.every((word) => labelOf(move).toLowerCase().includes(word)));

  return (
    <OrdersFrame
      status={status}
      hasTurn={isShown && legal ? moves.length > 0 : undefined}
      isBusy={isBusy}
      error={error}
      onAuto={() => send({ type: 'auto' })}
    >
      {isLong && (
        <TextInput
          size="xs"
          aria-label="Find an action"
          placeholder="Find an action"
          value={search}
          onChange={({ target }) => setSearch(target.value)}
        />
      )}
      <Group gap={5}>
        {matches.slice(0, MAX_BUTTONS).map((move, index) => (
          <Button
            key={index}
            size="compact-sm"
            fz="xs"
            maw="100%"
            variant="default"
            title={labelOf(move)}
            disabled={isBusy}
            onClick={() => send(move)}
          >
            {labelOf(move)}
          </Button>
        ))}
        {actions
          .filter((action) => action.type === 'concede')
          .map((action) => (
            <Button
              key={action.teamId}
              size="compact-sm"
              fz="xs"
              maw="100%"
              color="red"
              variant={armed === action ? 'filled' : 'subtle'}
              disabled={isBusy}
              onBlur={() => setArmed(undefined)}
              onClick={() => (armed === action ? send(action) : setArmed(action))}
            >
              {armed === action ? 'Really concede' : 'Concede'} for {action.teamId}
            </Button>
          ))}
      </Group>
      {matches.length > MAX_BUTTONS && (
        <Text size="xs" c="dimmed">
          And {figure(matches.length - MAX_BUTTONS)} more. Type to narrow them down.
        </Text>
      )}
    </OrdersFrame>
  );
}
