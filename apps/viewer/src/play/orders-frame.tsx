import { Button, Group, Stack } from '@mantine/core';
import { waitingFor } from '@skald/engine/rules';
import type { BattleState } from '@skald/engine/rules';
import { IconRobot } from '@tabler/icons-react';
import { useEffect, useRef } from 'react';
import type { ReactNode } from 'react';
import { Mishap } from '../shell/notices';
import { listed } from '../shell/wording';

interface Props {
  readonly state: BattleState;
  /** Undefined until the server has said what is legal. */
  readonly hasTurn: boolean | undefined;
  /** Whether the seat has done its part of a turn that goes on. */
  readonly hasDecided?: boolean;
  readonly isBusy: boolean;
  readonly error: Error | null;
  readonly onAuto: () => void;
  readonly children: ReactNode;
}

/** What surrounds the buttons of any game. */
export function OrdersFrame(props: Props): ReactNode {
  const { state, hasTurn, isBusy, error, onAuto, children } = props;
  // An order's buttons go when it is given. Focus stays in the panel, so that Tab leads to the next ones.
  const panel = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (isBusy) panel.current?.focus({ preventScroll: true });
  }, [isBusy]);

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
      aria-busy={isBusy || hasTurn === undefined}
    >
      <Group justify="space-between" wrap="nowrap" mih={30}>
        <h2 className="eyebrow" aria-live="polite">
          {headingOf(props)}
        </h2>
        {hasTurn && state.status === 'active' && (
          <Button
            size="xs"
            variant="subtle"
            leftSection={<IconRobot size={14} />}
            disabled={isBusy}
            onClick={onAuto}
          >
            Let the bot play
          </Button>
        )}
      </Group>
      {children}
      <Mishap title="That did not go through" error={error} />
    </Stack>
  );
}

function headingOf({ state, hasTurn, hasDecided }: Props): string {
  if (hasTurn === undefined) return 'Playing…';
  if (hasTurn) return state.status === 'active' ? 'Your move' : 'The spoils';
  const waiting = `Waiting for ${listed(waitingFor(state)) || 'the other side'}`;
  return hasDecided ? `You have decided. ${waiting}` : waiting;
}
