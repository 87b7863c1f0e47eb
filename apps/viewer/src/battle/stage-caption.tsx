import { Badge, Text } from '@mantine/core';
import type { BattleState } from '@skald/engine/rules';
import { IconPlugConnectedX } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { ViewNote } from '../secrets/view-note';
import { outcomeOf } from '../shell/wording';
import { AwaitedTeams } from './awaited-teams';
import classes from './battle.module.css';
import type { Deadlines } from './use-deadlines';

interface Props {
  readonly state: BattleState;
  readonly deadlines: Deadlines;
  readonly isConnected: boolean;
  /** What it says until the battle ends. */
  readonly children: ReactNode;
}

export function StageCaption({ state, deadlines, isConnected, children }: Props): ReactNode {
  return (
    <>
      <div className={classes.caption}>
        <Text fw={600} size="sm" mr="auto" truncate>
          {state.status === 'ended' ? `${outcomeOf(state)} in round ${state.round}` : children}
        </Text>
        <AwaitedTeams state={state} deadlines={deadlines} />
        {!isConnected && (
          <Badge color="red" role="status" flex="none" leftSection={<IconPlugConnectedX size={12} />}>
            Reconnecting…
          </Badge>
        )}
      </div>
      <ViewNote />
    </>
  );
}
