import type { RulesetId } from '@skald/client';
import type { Choice, Order } from './game';

/** One legal command, with the order that it is a choice of. */
export type Offer<R extends RulesetId> = Omit<Order<R>, 'choices'> & {
  /** Tells apart orders that may have the same label. */
  readonly key?: string;
  readonly choice: Choice<R>;
};

export function gatherOrders<R extends RulesetId>(offers: readonly Offer<R>[]): Order<R>[] {
  const orders = new Map<string, Order<R> & { choices: Choice<R>[] }>();
  for (const { choice, key, ...order } of offers) {
    const identity = JSON.stringify([order.actorId, order.label, key]);
    const gathered = orders.get(identity) ?? { ...order, choices: [] };
    gathered.choices.push(choice);
    orders.set(identity, gathered);
  }
  return [...orders.values()].sort((a, b) => Number(a.kind === 'final') - Number(b.kind === 'final'));
}

export function concession<R extends RulesetId>(command: Choice<R>['command'], teamId: string): Offer<R> {
  return { label: 'Concede', kind: 'final', choice: { label: teamId, command } };
}
