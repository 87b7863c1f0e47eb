import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useParams } from 'react-router';
import { useAccess } from '../access/credentials';
import { useAddress } from '../shell/address';
import { Failure, Loading } from '../shell/notices';
import { sourceOnServer } from '../verification/source';
import { WatchedBattle } from './watched-battle';

export function BattlePage(): ReactNode {
  const { battleId = '' } = useParams();
  const access = useAccess(battleId);
  const wanted = useAddress()[0].get('view');
  const reading = useQuery({
    queryKey: ['battle', access.token, battleId, wanted],
    queryFn: ({ signal }) => sourceOnServer(access, battleId, wanted, signal),
    gcTime: 0,
    staleTime: Infinity,
    structuralSharing: false,
  });

  if (reading.isPending) return <Loading what="the battle" />;
  if (reading.isError) {
    return <Failure title="The battle did not load" error={reading.error} onRetry={reading.refetch} />;
  }
  return (
    <WatchedBattle
      source={reading.data}
      role={access.role}
      teamId={access.teamId}
      onRestart={() => void reading.refetch()}
    />
  );
}
