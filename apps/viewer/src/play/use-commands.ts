import type { Actions, BattleClient, Command, RulesetId } from '@skald/client';
import type { BattleState } from '@skald/engine/rules';
import { useMutation, useQuery } from '@tanstack/react-query';
import { use, useState } from 'react';
import { ShownView, teamOfView } from '../secrets/views';

export interface Commands<R extends RulesetId> {
  /** Absent until the server has said what is legal at this version. */
  readonly legal: Actions<R> | undefined;
  readonly isBusy: boolean;
  readonly error: Error | null;
  readonly send: (command: Command<R>) => void;
  /** In a team's view, the bot plays for that team. */
  readonly sendAuto: () => void;
  readonly forgetError: () => void;
}

/** What may be sent at a version, and the sending of it. `isPlayable` is false until `state` is that version's. */
export function useCommands<R extends RulesetId>(
  { battle, state, version }: Readonly<{ battle: BattleClient<R>; state: BattleState; version: number }>,
  isPlayable: boolean,
): Commands<R> {
  const view = use(ShownView);
  // In a turn that several teams have a part in, the others move the version on while this one decides.
  const sharedTurn = state.waitingFor && state.status === 'active' ? state.turn : undefined;
  const listing = useQuery({
    queryKey: ['actions', battle.id, view, version],
    queryFn: ({ signal }) => battle.actions({ signal }),
    enabled: isPlayable,
    gcTime: 0,
    refetchInterval: (query) => query.state.error !== null && 3000,
  });
  const sending = useMutation({
    mutationFn: (command: Command<R>) =>
      battle.send(
        command,
        sharedTurn === undefined ? { expectedVersion: version } : { expectedTurn: sharedTurn },
      ),
  });
  const answered = sending.data?.version ?? 0;
  // A command's answer may come before its events have been shown.
  const isBusy = sending.isPending || answered > version;

  // Nor must another team's decision take the buttons from under the pointer while they are listed again.
  const current = isPlayable && listing.data?.version === version ? listing.data : undefined;
  const [kept, setKept] = useState<{ legal: Actions<R>; turn: number }>();
  if (current && sharedTurn !== undefined && current !== kept?.legal) {
    setKept({ legal: current, turn: sharedTurn });
  }
  const stillHolds = kept !== undefined && kept.turn === sharedTurn && kept.legal.version >= answered;

  function send(command: Command<R>): void {
    if (!isBusy) sending.mutate(command);
  }
  return {
    legal: current ?? (stillHolds ? kept.legal : undefined),
    isBusy,
    error: sending.error ?? listing.error,
    send,
    sendAuto: () => send({ type: 'auto', teamId: teamOfView(view) }),
    forgetError() {
      if (sending.isError) sending.reset();
    },
  };
}
