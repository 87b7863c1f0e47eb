import { Button, Group, Loader, Stack, Text } from '@mantine/core';
import type { RulesetId } from '@skald/client';
import { waitingFor } from '@skald/engine/rules';
import type { BattleState } from '@skald/engine/rules';
import { IconRobot } from '@tabler/icons-react';
import { useEffect, useRef } from 'react';
import type { MouseEvent, ReactNode } from 'react';
import { Mishap } from '../shell/notices';
import { listed } from '../shell/wording';
import type { Commands } from './use-commands';
import type { Trouble } from './use-sending';

interface Props {
  readonly state: BattleState;
  /** Undefined until the server has said what is legal. */
  readonly hasTurn: boolean | undefined;
  /** Whether the seat has done its part of a turn that goes on. */
  readonly hasDecided?: boolean;
  readonly commands: Pick<
    Commands<RulesetId>,
    'isBusy' | 'trouble' | 'askAgain' | 'listingError' | 'sendAuto'
  >;
  readonly children: ReactNode;
}

/** What surrounds the buttons of any game. */
export function OrdersFrame(props: Props): ReactNode {
  const { state, hasTurn, children } = props;
  const { isBusy, trouble, askAgain, listingError, sendAuto } = props.commands;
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
      onClickCapture={dropSecondClick}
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
            onClick={sendAuto}
          >
            Let the bot play
          </Button>
        )}
      </Group>
      {trouble && <TroubleNotice trouble={trouble} onAskAgain={askAgain} />}
      <Mishap title="The orders did not load" error={listingError} />
      {children}
    </Stack>
  );
}

/** By the second click of a double click, another order may lie under the pointer. */
function dropSecondClick(event: MouseEvent): void {
  if (event.detail === 2) event.stopPropagation();
}

function TroubleNotice({
  trouble,
  onAskAgain,
}: Readonly<{ trouble: Trouble; onAskAgain: () => void }>): ReactNode {
  const notice = useRef<HTMLDivElement>(null);
  useEffect(() => {
    notice.current?.scrollIntoView({ block: 'nearest' });
  }, [trouble.kind]);
  return (
    <div ref={notice}>
      {trouble.kind === 'unanswered' && (
        <Group gap="xs" wrap="nowrap" role="status">
          <Loader size="xs" />
          <Text size="sm">No answer yet. Finding out what became of the order…</Text>
        </Group>
      )}
      {trouble.kind === 'unknown' && (
        <Mishap
          title="It is not known whether that went through"
          error={trouble.error}
          onRetry={onAskAgain}
        />
      )}
      {trouble.kind === 'refused' && <Mishap title="That did not go through" error={trouble.error} />}
    </div>
  );
}

function headingOf({ state, hasTurn, hasDecided }: Props): string {
  if (hasTurn === undefined) return 'Playing…';
  if (hasTurn) return state.status === 'active' ? 'Your move' : 'The spoils';
  const waiting = `Waiting for ${listed(waitingFor(state)) || 'the other side'}`;
  return hasDecided ? `You have decided. ${waiting}` : waiting;
}
