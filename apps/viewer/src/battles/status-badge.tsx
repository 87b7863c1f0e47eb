import { Badge } from '@mantine/core';
import type { BattleSummary } from '@skald/client';
import { IconEqual, IconPointFilled, IconTrophy } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { outcomeOf } from '../shell/wording';

export function StatusBadge({
  status,
  winner,
  winners,
}: Pick<BattleSummary, 'status' | 'winner' | 'winners'>): ReactNode {
  if (status === 'active') {
    return (
      <Badge color="green" leftSection={<IconPointFilled size={12} />}>
        In play
      </Badge>
    );
  }
  const [Icon, color] = typeof winner === 'string' ? [IconTrophy, 'gold'] : [IconEqual, 'gray'];
  return (
    <Badge color={color} leftSection={<Icon size={12} />} maw="100%">
      {outcomeOf({ winner, winners })}
    </Badge>
  );
}
