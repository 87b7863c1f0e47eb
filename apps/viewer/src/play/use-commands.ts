import type { Actions, RulesetId } from '@skald/client';
import { useQuery } from '@tanstack/react-query';
import { use, useState } from 'react';
import { ShownView, teamOfView } from '../secrets/views';
import { sharedTurnOf, useSending } from './use-sending';
import type { Sender, Sending } from './use-sending';

export interface Commands<R extends RulesetId> extends Sending<R> {
  /** Absent until the server has said what is legal at this version. */
  readonly legal: Actions<R> | undefined;
  readonly listingError: Error | null;
  /** In a team's view, the bot plays for that team. */
  readonly sendAuto: () => void;
}

/** What may be sent at a version, and the sending of it. `isPlayable` is false until `state` is that version's. */
export function useCommands<R extends RulesetId>(sender: Sender<R>, isPlayable: boolean): Commands<R> {
  const { battle, state, version } = sender;
  const view = use(ShownView);
  const sending = useSending(sender);
  const listing = useQuery({
    queryKey: ['actions', battle.id, view, version],
    queryFn: ({ signal }) => battle.actions({ signal }),
    enabled: isPlayable,
    gcTime: 0,
    refetchInterval: (query) => query.state.error !== null && 3000,
  });

  // Another team's decision must not take the buttons from under the pointer while they are listed again.
  const sharedTurn = sharedTurnOf(state);
  const current = isPlayable && listing.data?.version === version ? listing.data : undefined;
  const [kept, setKept] = useState<{ legal: Actions<R>; turn: number }>();
  if (current && sharedTurn !== undefined && current !== kept?.legal) {
    setKept({ legal: current, turn: sharedTurn });
  }
  const stillHolds = kept !== undefined && kept.turn === sharedTurn && kept.legal.version >= sending.answered;

  return {
    ...sending,
    legal: current ?? (stillHolds ? kept.legal : undefined),
    listingError: listing.error,
    sendAuto: () => sending.send({ type: 'auto', teamId: teamOfView(view) }),
  };
}
