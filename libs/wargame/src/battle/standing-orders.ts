import { Refusal } from '@skald/engine/rules';
import { refuse } from '../refusals';
import { tokenCasting } from '../spells/casters';
import type { Battle, Play } from '../types';
import { traitsOf } from '../units/fighter';
import type { CommandOf } from './commands';
import { battleEnded, knownUnit } from './eligible-units';
import { isInGame } from './state';
import type { Unit } from './state';

// A choice that falls in the enemy's turn is made beforehand, so that no command waits halfway for the other player.

type Order = Exclude<keyof Unit['orders'], 'turn'>;

const LACKS: Readonly<Record<Order, string>> = {
  strikeBack: 'in this rulebook a unit always strikes back',
  withdraw: 'no rule gives it an extra move after a melee',
  resist: 'it casts no spells with tokens',
};

export function setOrders(play: Play, command: CommandOf<'set-orders'>): Refusal | undefined {
  const { state } = play;
  const { unitId } = command;
  if (state.status !== 'active') return battleEnded();
  const unit = knownUnit(state, unitId);
  if (unit instanceof Refusal) return unit;
  if (!isInGame(unit)) return refuse('not-on-table', `${unitId} is out of the game (${unit.status})`);
  const { orders } = unit;
  const { strikeBack = orders.strikeBack, withdraw = orders.withdraw, resist = orders.resist } = command;
  const given = { strikeBack, withdraw, resist };
  const changed = (['strikeBack', 'withdraw', 'resist'] as const).filter(
    (order) => given[order] !== orders[order],
  );
  if (changed.length === 0) return refuse('cannot-order', `${unitId} has these orders already`);
  const pointless = changed.find((order) => !ordersOpenTo(play, unit).includes(order));
  if (pointless) return refuse('cannot-order', `${unitId} takes no ${pointless} order: ${LACKS[pointless]}`);
  if (orders.turn === state.turn) {
    return refuse('cannot-order', `the orders of ${unitId} have been changed in this turn already`);
  }
  play.emit({ type: 'OrdersGiven', data: { unitId, ...given } });
  return undefined;
}

/** The orders that can make a difference to what the unit does. */
export function ordersOpenTo(battle: Battle, unit: Unit): Order[] {
  return [
    ...(battle.content.rulebook.core.optionalStrikeBack ? (['strikeBack'] as const) : []),
    ...(traitsOf(battle, unit).best('melee', 'extra-move') ? (['withdraw'] as const) : []),
    ...(tokenCasting(battle, unit) ? (['resist'] as const) : []),
  ];
}
