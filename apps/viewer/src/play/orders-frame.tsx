import { Button, Group, Stack } from '@mantine/core';
import { IconRobot } from '@tabler/icons-react';
import { useEffect, useRef } from 'react';
import type { ReactNode } from 'react';
import { Mishap } from '../shell/notices';

interface Props {
  readonly status: 'active' | 'ended';
  /** Undefined until the server has said what is legal. */
  readonly hasTurn: boolean | undefined;
  readonly isBusy: boolean;
  readonly error: Error | null;
  readonly onAuto: () => void;
  readonly children: ReactNode;
}

/** What surrounds the buttons of any game. */
export function OrdersFrame({ status, hasTurn, isBusy, error, onAuto, children }: Props): ReactNode {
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
          {headingOf(status, hasTurn)}
        </h2>
        {hasTurn && status === 'active' && (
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

function headingOf(status: Props['status'], hasTurn: boolean | undefined): string {
  if (hasTurn === undefined) return 'Playing…';
  if (!hasTurn) return 'Waiting for the other side';
  return status === 'active' ? 'Your move' : 'The spoils';
}
