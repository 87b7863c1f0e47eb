import type { Command, RulesetId } from '@skald/client';
import { useMutation, useQuery } from '@tanstack/react-query';
import { useMemo, useState } from 'react';
import type { Aim, Choice, Order, Position } from '../games/game';
import { useNameOf } from '../games/names';

export interface Seat<R extends RulesetId> {
  /** Absent until the server has said what is legal at this version. */
  readonly orders: readonly Order<R>[] | undefined;
  readonly aim: Aim<R> | undefined;
  readonly isBusy: boolean;
  readonly error: Error | null;
  readonly press: (order: Order<R>) => void;
  readonly cancel: () => void;
  readonly send: (command: Command<R>) => void;
}

/** The orders that can be given now, and the one being aimed. */
export function useSeat<R extends RulesetId>(
  { battle, game, state, version }: Position<R>,
  isPlayable: boolean,
): Seat<R> {
  const nameOf = useNameOf();
  const [aiming, setAiming] = useState<{ version: number; order: Order<R>; choice?: Choice<R> }>();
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
  const orders = useMemo(
    () =>
      isPlayable && legal.data?.version === version ? game.ordersOf(state, legal.data, nameOf) : undefined,
    [isPlayable, legal.data, version, game, state, nameOf],
  );

  // A command's answer may come before its events have been shown.
  const isBusy = sending.isPending || (sending.data?.version ?? 0) > version;
  const send = (command: Command<R>): void => {
    if (!isBusy) sending.mutate(command);
  };
  const aimed = orders && aiming?.version === version ? aiming : undefined;
  return {
    orders,
    isBusy,
    error: sending.error ?? legal.error,
    send,
    cancel: () => setAiming(undefined),
    press(order) {
      const [first] = order.choices;
      const isOnBoard = first?.at !== undefined;
      if (sending.isError) sending.reset();
      if (order.kind === 'instant' && first) send(first.command);
      else if (aimed?.order === order) setAiming(undefined);
      else setAiming({ version, order, choice: isOnBoard ? undefined : first });
    },
    aim: aimed && {
      order: aimed.order,
      choice: aimed.choice,
      choose: (choice) => setAiming({ ...aimed, choice }),
    },
  };
}
