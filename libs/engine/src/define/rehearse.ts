import { BrokenLaw, evolve, LIMITS } from '../rules';
import type { Dice, Resolution, Ruleset, RulesetTypes } from '../rules';

/** Plays out what a rule would do, on a state that is then thrown away. Returns its events. */
export function rehearse<T extends RulesetTypes>(
  ruleset: Pick<Ruleset<T>, 'id' | 'evolve'>,
  { state, content, dice }: { state: T['state']; content: T['content']; dice: Dice },
  rule: (resolution: Resolution<T>) => unknown,
): T['event'][] {
  const events: T['event'][] = [];
  let rolls = 0;
  const roll = (sides: number): number => {
    if (++rolls <= LIMITS.rollsPerCommand) return dice.roll(sides);
    throw new BrokenLaw(
      ruleset.id,
      'the budget of rolls',
      `a command rolled more than ${LIMITS.rollsPerCommand} dice`,
    );
  };
  const emit = (event: T['event']): void => {
    if (events.push(event) > LIMITS.eventsPerCommand) {
      throw new BrokenLaw(
        ruleset.id,
        'the budget of events',
        `a command caused more than ${LIMITS.eventsPerCommand} events`,
      );
    }
    evolve(ruleset, state, event);
  };
  rule({ state, content, dice: { roll }, emit, isRehearsal: true });
  return events;
}
