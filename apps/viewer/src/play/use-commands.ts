import type { Actions, BattleClient, Command, RulesetId } from '@skald/client';
import { useMutation, useQuery } from '@tanstack/react-query';

export interface Commands<R extends RulesetId> {
  /** Absent until the server has said what is legal at this version. */
  readonly legal: Actions<R> | undefined;
  readonly isBusy: boolean;
  readonly error: Error | null;
  readonly send: (command: Command<R>) => void;
  readonly forgetError: () => void;
}

/** What may be sent at a version, and the sending of it. */
export function useCommands<R extends RulesetId>(
  battle: BattleClient<R>,
  version: number,
  isPlayable: boolean,
): Commands<R> {
  const legal = useQuery({
    queryKey: ['actions', battle.id, version],
    queryFn: ({ signal }) => battle.actions({ signal }),
    enabled: isPlayable,
    gcTime: 0,
    refetchInterval: (query) => query.state.error !== null && 3000,
  });
  const sending = useMutation({
    mutationFn: (command: Command<R>) => battle.send(command, { expectedVersion: version }),
  });
  // A command's answer may come before its events have been shown.
  const isBusy = sending.isPending || (sending.data?.version ?? 0) > version;
  return {
    legal: isPlayable && legal.data?.version === version ? legal.data : undefined,
    isBusy,
    error: sending.error ?? legal.error,
    send(command) {
      if (!isBusy) sending.mutate(command);
    },
    forgetError() {
      if (sending.isError) sending.reset();
    },
  };
}
