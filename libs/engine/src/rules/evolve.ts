import type { BattleState, DomainEvent, LifecycleEvent } from './lifecycle';
import { copyOf } from './plain-json';
import type { Ruleset } from './ruleset';

/** Every event is asked, and comparing is quicker than looking in a set. */
export function isLifecycleType(type: string): boolean {
  return (
    type === 'BattleStarted' ||
    type === 'BattleForked' ||
    type === 'BattleEnded' ||
    type === 'BattleClosed' ||
    type === 'StateRevealed' ||
    type === 'Concealed'
  );
}

export function isLifecycleEvent(event: DomainEvent): event is LifecycleEvent {
  return isLifecycleType(event.type);
}

/** Applies any event that follows `BattleStarted`: the kernel's part of it, then the ruleset's. */
export function evolve(ruleset: Pick<Ruleset, 'evolve'>, state: BattleState, event: DomainEvent): void {
  if (isLifecycleEvent(event)) {
    switch (event.type) {
      case 'BattleStarted':
        throw new Error('BattleStarted can only be the first event');
      case 'BattleForked':
      case 'Concealed':
        return;
      case 'StateRevealed':
        if (event.data.state) replace(state, event.data.state);
        return;
      case 'BattleEnded':
        state.status = 'ended';
        state.winner = event.data.winner;
        if (event.data.winners) state.winners = event.data.winners;
        state.activeTeamId = null;
        state.waitingFor &&= [];
        break;
      case 'BattleClosed':
        state.closed = true;
        break;
    }
  }
  ruleset.evolve(state, event);
}

function replace(state: BattleState, revealed: object): void {
  for (const field of Object.keys(state)) Reflect.deleteProperty(state, field);
  Object.assign(state, copyOf(revealed));
}

/** For the `default` of a switch over events: the compiler checks that none was missed, and a stored one is an error. */
export function unknownEvent(event: never): never {
  throw new Error(`Unknown event type ${JSON.stringify((event as DomainEvent).type)}`);
}
