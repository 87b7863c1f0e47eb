import { shareAcrossCopies } from './brand';
import { Refusal } from './refusal';

/** What no ruleset may do. docs/rulesets.md gives the reason for each. */
export type Law =
  | 'no roll after the end'
  | 'no refusal after a roll or an event'
  | 'no command without an event'
  | 'no event after the close'
  | 'no event but those declared'
  | 'no illegal command from the bot'
  | 'only evolve changes the state'
  | 'plain JSON only'
  | 'the budget of events'
  | 'the budget of rolls'
  | 'rules do not throw'
  | 'rules do not wait';

/** A fault in a ruleset. Whatever state it was playing on is spoiled. */
export class BrokenLaw extends Error {
  override readonly name = 'BrokenLaw';
  /** Names the ruleset and the law. Unlike `message` it holds nothing of the battle, so any player may see it. */
  readonly summary: string;

  constructor(
    readonly rulesetId: string,
    readonly law: Law,
    readonly particulars: string,
    options?: { cause: unknown },
  ) {
    const summary = `the ruleset "${rulesetId}" broke the law "${law}"`;
    super(`${summary}: ${particulars}`, options);
    this.summary = summary;
  }
}
shareAcrossCopies(BrokenLaw, 'BrokenLaw');

/** What a rule threw, as a fault of its ruleset. `doing` is such as "the command strike". */
export function blame(rulesetId: string, doing: string, thrown: unknown): BrokenLaw {
  if (thrown instanceof BrokenLaw) return thrown;
  const what =
    thrown instanceof Refusal ? `the refusal ${thrown.code}, which it should return` : String(thrown);
  return new BrokenLaw(rulesetId, 'rules do not throw', `${doing} threw ${what}`, { cause: thrown });
}

/** Calls a rule, and holds its ruleset to account if it throws or returns a promise. */
export function asRule<Result>(rulesetId: string, doing: string, rule: () => Result): Result {
  let result: Result;
  try {
    result = rule();
  } catch (thrown) {
    throw blame(rulesetId, doing, thrown);
  }
  return requireSettled(rulesetId, doing, result);
}

/** Throws what a rule ran into, if that was of this class and so no fault of the rule's. */
export function unlessCausedBy<Result>(type: abstract new () => Error, play: () => Result): Result {
  try {
    return play();
  } catch (error) {
    throw error instanceof BrokenLaw && error.cause instanceof type ? error.cause : error;
  }
}

export function requireSettled<Result>(rulesetId: string, doing: string, result: Result): Result {
  const promise = result as Partial<PromiseLike<unknown>> | null | undefined;
  if (typeof promise?.then !== 'function') return result;
  // Left unheard, its rejection would end the process.
  promise.then(undefined, () => undefined);
  throw new BrokenLaw(rulesetId, 'rules do not wait', `${doing} returned a promise`);
}
