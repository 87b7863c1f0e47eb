import type { RulesetId } from '@skald/client';
import { useState } from 'react';
import type { Aim, Fighter, Order, Moment } from '../games/game';
import { aimOf, startAiming } from './aiming';
import type { Aiming } from './aiming';
import { useCommands } from './use-commands';
import type { Commands } from './use-commands';
import type { Sender } from './use-sending';

export interface Seat<R extends RulesetId> extends Commands<R> {
  /** The actor's and the team's. Absent until the server has said what is legal at this version. */
  readonly orders: readonly Order<R>[] | undefined;
  /** Those who could act, when the team can pick, and the one that it has picked. */
  readonly actors: readonly Fighter[];
  readonly actor: Fighter | undefined;
  readonly aim: Aim<R> | undefined;
  readonly press: (order: Order<R>) => void;
  readonly cancel: () => void;
}

/** The orders that can be given now, who would carry them out, and the one being aimed. */
export function useSeat<R extends RulesetId>(
  position: Moment<R> & Sender<R>,
  isPlayable: boolean,
  selectedId: string | undefined,
): Seat<R> {
  const { game, state } = position;
  const commands = useCommands(position, isPlayable);
  const everyOrder = game.useOrders(state, commands.legal);

  // Selecting one who can act picks it. Selecting anyone else only reads its sheet.
  const actors = game.fightersOf(state).filter(({ id }) => everyOrder?.some(({ actorId }) => actorId === id));
  const [pickedId, setPickedId] = useState<string>();
  if (selectedId !== pickedId && actors.some(({ id }) => id === selectedId)) setPickedId(selectedId);
  const actor = actors.find(({ id }) => id === pickedId) ?? actors[0];
  const orders = everyOrder?.filter(({ actorId }) => actorId === undefined || actorId === actor?.id);

  const [aiming, setAiming] = useState<Aiming<R>>();
  const aim = aiming && orders?.includes(aiming.order) ? aimOf(aiming, setAiming) : undefined;
  return {
    ...commands,
    orders,
    actors,
    actor,
    aim,
    cancel: () => setAiming(undefined),
    press(order) {
      const [first] = order.choices;
      commands.forgetTrouble();
      if (order.kind === 'instant' && first) commands.send(first.command);
      else setAiming(aim?.order === order ? undefined : startAiming(order));
    },
  };
}
