import { Badge, Text } from '@mantine/core';
import { IconPlugConnectedX } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { ViewNote } from '../secrets/view-note';
import { AwaitedTeams } from './awaited-teams';
import classes from './battle.module.css';
import { Ending } from './ending';
import type { EndingProps } from './ending';
import type { Deadlines } from './use-deadlines';

interface Props extends EndingProps {
  readonly deadlines: Deadlines;
  readonly isConnected: boolean;
  /** What it says until the battle ends. */
  readonly children: ReactNode;
}

export function StageCaption({ state, deadlines, isConnected, children, ...ending }: Props): ReactNode {
  return (
    <>
      <div className={classes.caption}>
        {state.status === 'ended' ? (
          <Ending state={state} {...ending} />
        ) : (
          <>
            <Text fw={600} size="sm" mr="auto" truncate>
              {children}
            </Text>
            <AwaitedTeams state={state} deadlines={deadlines} />
          </>
        )}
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
