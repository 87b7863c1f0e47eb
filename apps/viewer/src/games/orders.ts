import type { Action, RulesetId } from '@skald/client';
import type { BattleState } from '@skald/engine/rules';
import type { Choice, Order } from './game';

/** One legal command, with the order that it is a choice of. */
export type Offer<R extends RulesetId> = Omit<Order<R>, 'choices' | 'suggested'> & {
  /** Tells apart orders that may have the same label. */
  readonly key?: string;
  /** Absent from an order that is unavailable. */
  readonly choice?: Choice<R>;
  readonly isSuggested?: boolean;
};

export function gatherOrders<R extends RulesetId>(offers: readonly Offer<R>[]): Order<R>[] {
  const orders = new Map<string, Order<R> & { choices: Choice<R>[]; suggested?: Choice<R> | undefined }>();
  for (const { choice, key, isSuggested, ...order } of offers) {
    const identity = JSON.stringify([order.actorId, order.label, key]);
    const gathered = orders.get(identity) ?? { ...order, choices: [] };
    if (choice) gathered.choices.push(choice);
    if (isSuggested) gathered.suggested ??= choice;
    orders.set(identity, gathered);
  }
  return [...orders.values()].sort((a, b) => Number(a.kind === 'final') - Number(b.kind === 'final'));
}

/** The operator may concede for any team, and most likely means the one whose turn it is. */
export function concession<R extends RulesetId>(
  { activeTeamId }: BattleState,
  command: Action<R> & { readonly teamId: string },
): Offer<R> {
  return {
    label: 'Concede',
    kind: 'final',
    text: 'The whole team leaves the fight. This cannot be undone.',
    choice: { label: `Concede for ${command.teamId}`, command },
    isSuggested: command.teamId === activeTeamId,
  };
}
