import { Badge, Group, Text } from '@mantine/core';
import { useInterval } from '@mantine/hooks';
import { waitingFor } from '@skald/engine/rules';
import type { BattleState } from '@skald/engine/rules';
import { useState } from 'react';
import type { ReactNode } from 'react';
import { timeLeft } from '../shell/wording';
import type { Deadlines } from './use-deadlines';

const TICK_MS = 250;

/** The teams that owe a decision, each with the time that it has left. */
export function AwaitedTeams({
  state,
  deadlines,
}: Readonly<{ state: BattleState; deadlines: Deadlines }>): ReactNode {
  const teamIds = waitingFor(state);
  if (teamIds.length === 0) return null;
  return (
    <Group gap={4} miw={0} role="group" aria-label="Waiting for">
      <Text size="xs" c="dimmed" aria-hidden>
        Waiting for
      </Text>
      {teamIds.map((teamId) => {
        const deadline = deadlines.get(teamId);
        return (
          <Badge
            key={teamId}
            maw={200}
            rightSection={deadline !== undefined && <Countdown key={deadline} to={deadline} />}
          >
            {teamId}
          </Badge>
        );
      })}
    </Group>
  );
}

function Countdown({ to }: { readonly to: string }): ReactNode {
  const [now, setNow] = useState(Date.now);
  useInterval(() => setNow(Date.now()), TICK_MS, { autoInvoke: true });
  return (
    <time
      role="timer"
      className="figure"
      style={{ color: 'var(--gold)' }}
      dateTime={to}
      title={`The bot decides at ${new Date(to).toLocaleString('en-GB')}`}
    >
      {timeLeft(Date.parse(to) - now)}
    </time>
  );
}
