import type { Command, RulesetId } from '@skald/client';
import { useMemo, useState } from 'react';
import type { Aim, Choice, Order, Position } from '../games/game';
import { useNameOf } from '../games/names';
import { useCommands } from './use-commands';

export interface Seat<R extends RulesetId> {
  /** Absent until the server has said what is legal at this version. */
  readonly orders: readonly Order<R>[] | undefined;
  readonly aim: Aim<R> | undefined;
  readonly isBusy: boolean;
  readonly error: Error | null;
  readonly press: (order: Order<R>) => void;
  readonly cancel: () => void;
  readonly send: (command: Command<R>) => void;
  readonly sendAuto: () => void;
}

/** The orders that can be given now, and the one being aimed. */
export function useSeat<R extends RulesetId>(
  { battle, game, state, version }: Position<R>,
  isPlayable: boolean,
): Seat<R> {
  const nameOf = useNameOf();
  const [aiming, setAiming] = useState<{ version: number; order: Order<R>; choice?: Choice<R> }>();
  const { legal, isBusy, error, send, sendAuto, forgetError } = useCommands(
    { battle, state, version },
    isPlayable,
  );
  const orders = useMemo(() => legal && game.ordersOf(state, legal, nameOf), [legal, game, state, nameOf]);

  const aimed = orders && aiming?.version === version ? aiming : undefined;
  return {
    orders,
    isBusy,
    error,
    send,
    sendAuto,
    cancel: () => setAiming(undefined),
    press(order) {
      const [first] = order.choices;
      const isOnBoard = first?.at !== undefined;
      forgetError();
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
