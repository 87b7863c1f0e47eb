import { Alert } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import type { BattleClient } from '@skald/client';
import { IconHourglass } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { sentence } from '../shell/wording';

/** A bot that has not played in this time may be stalled. */
const PATIENCE_MS = 3000;

interface Props {
  readonly battle: BattleClient;
  readonly head: number;
}

/** Says why nothing happens, when the server owes a bot's turn and cannot play it. */
export function StallNotice({ battle, head }: Props): ReactNode {
  const [rested] = useDebouncedValue(head, PATIENCE_MS);
  const { data: stall } = useQuery({
    queryKey: ['stall', battle.id, head],
    queryFn: async ({ signal }) => (await battle.get({ signal })).stalled ?? null,
    enabled: rested === head,
    refetchInterval: 5 * PATIENCE_MS,
    gcTime: 0,
  });
  if (!stall) return null;
  return (
    <Alert color="yellow" p="sm" flex="none" icon={<IconHourglass />} title="The battle is stalled">
      {sentence(stall.detail)} The server tries again at {new Date(stall.retryAt).toLocaleTimeString('en-GB')}
      .
    </Alert>
  );
}
