import { Alert } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import type { BattleClient } from '@skald/client';
import { waitingFor } from '@skald/engine/rules';
import type { BattleState } from '@skald/engine/rules';
import { IconHourglass } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Recording } from '../replay/recording';
import { sentence } from '../shell/wording';

/** A bot that has not played in this time may be stalled. */
const PATIENCE_MS = 3000;

interface Props {
  readonly battle: BattleClient;
  readonly head: number;
  readonly recording: Recording;
  /** The state at `head`. */
  readonly latest: BattleState;
}

/** Says why nothing happens, when the server owes a bot's turn and cannot play it. */
export function StallNotice({ battle, head, recording, latest }: Props): ReactNode {
  const [rested] = useDebouncedValue(head, PATIENCE_MS);
  const { data: stall } = useQuery({
    queryKey: ['stall', battle.id, head],
    queryFn: async ({ signal }) => (await battle.get({ signal })).stalled ?? null,
    enabled: rested === head && mayBeServersTurn(recording, latest),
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

function mayBeServersTurn({ hasEnded, hasTimer, opening }: Recording, latest: BattleState): boolean {
  // Without a game's rules the page does not know whose turn it is.
  const awaited = waitingFor(latest);
  const isAwaited = (id: string): boolean => awaited.length === 0 || awaited.includes(id);
  return (
    !hasEnded &&
    (hasTimer || opening.setup.teams.some(({ id, controller }) => controller === 'bot' && isAwaited(id)))
  );
}
