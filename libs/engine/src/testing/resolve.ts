import { evolve } from '../rules';
import type { Dice, DomainEvent, Refusal, Resolution, Ruleset, RulesetTypes } from '../rules';

/** Runs a piece of the rules on `state`, in place, with the given dice. */
export function resolve<T extends RulesetTypes>(
  ruleset: Ruleset<T>,
  { state, content, dice }: { state: T['state']; content: T['content']; dice: Dice },
  play: (resolution: Resolution<T>) => Refusal | undefined | void,
): { events: DomainEvent[]; refusal?: Refusal } {
  const events: DomainEvent[] = [];
  const emit = (event: DomainEvent) => {
    evolve(ruleset, state, event);
    events.push(event);
  };
  const refusal = play({ state, content, dice, emit });
  return refusal ? { events, refusal } : { events };
}
