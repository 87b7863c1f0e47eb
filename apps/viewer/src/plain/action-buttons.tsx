import { Button, Group, Text, TextInput } from '@mantine/core';
import type { Action, RulesetId } from '@skald/client';
import { useState } from 'react';
import type { ReactNode } from 'react';
import { OrdersFrame } from '../play/orders-frame';
import { useCommands } from '../play/use-commands';
import type { Sender } from '../play/use-sending';
import type { Recording } from '../replay/recording';
import { figure } from '../shell/wording';
import { labelOf } from './action-label';

const MAX_BUTTONS = 60;

interface Props extends Sender<RulesetId> {
  readonly recording: Recording;
  /** Whether the state that the actions are for is on show yet. */
  readonly isShown: boolean;
}

/** The operator may have several teams' actions at once. */
function teamOf(action: Action): string | undefined {
  return 'teamId' in action ? action.teamId : undefined;
}

export function ActionButtons(props: Props): ReactNode {
  const { state, recording, isShown } = props;
  const commands = useCommands(props, isShown);
  const { legal, isBusy, send } = commands;
  const [search, setSearch] = useState('');
  // Conceding cannot be undone, so it takes a second press.
  const [armed, setArmed] = useState<Action>();
  const actions = legal?.actions ?? [];
  const moves = actions.filter(({ type }) => type !== 'concede');
  // A seat's token does not name its team, but what it may concede does.
  const concessions = actions.filter((action) => action.type === 'concede');
  const teamIds = [...new Set(moves.map(teamOf))];
  const labelFor = (move: Action): string =>
    teamIds.length > 1 ? `${teamOf(move) ?? ''} · ${labelOf(move)}` : labelOf(move);
  const isLong = moves.length > MAX_BUTTONS;
  const words = isLong ? search.toLowerCase().split(/\s+/) : [];
  const matches = moves.filter((move) => words.every((word) => labelFor(move).toLowerCase().includes(word)));

  return (
    <OrdersFrame
      state={state}
      hasTurn={legal && moves.length > 0}
      hasDecided={concessions.some(({ teamId }) => recording.decided.includes(teamId))}
      commands={commands}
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
            title={labelFor(move)}
            disabled={isBusy}
            onClick={() => send(move)}
          >
            {labelFor(move)}
          </Button>
        ))}
        {concessions.map((action) => (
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
