import { Badge, Group, Text } from '@mantine/core';
import type { BattleState } from '@skald/engine/rules';
import { IconPlugConnectedX } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { outcomeOf } from '../shell/wording';

interface Props {
  readonly state: BattleState;
  readonly isConnected: boolean;
  /** What it says until the battle ends. */
  readonly children: ReactNode;
}

export function StageCaption({ state, isConnected, children }: Props): ReactNode {
  return (
    <Group px="sm" pt={8} pb={2} justify="space-between" wrap="nowrap" mih={34}>
      <Text fw={600} size="sm" truncate>
        {state.status === 'ended' ? `${outcomeOf(state)} in round ${state.round}` : children}
      </Text>
      {!isConnected && (
        <Badge color="red" role="status" flex="none" leftSection={<IconPlugConnectedX size={12} />}>
          Reconnecting…
        </Badge>
      )}
    </Group>
  );
}
