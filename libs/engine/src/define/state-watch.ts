import { BrokenLaw, formatPath } from '../rules';
import { Imprint } from './imprint';

/**
 * Notices a rule that writes to the state. Such a write is in no event, so a restart would undo it and the battle would
 * never verify. It compares values, where a proxy or a frozen copy would change what innocent rules can do.
 */
export class StateWatch {
  private readonly imprint: Imprint;

  constructor(
    private readonly rulesetId: string,
    private readonly state: object,
  ) {
    this.imprint = new Imprint(state);
  }

  /** After the one kind of change that is allowed. */
  accept(): void {
    this.imprint.retake(this.state);
  }

  /** Lays any change at the door of `rule`. */
  check(rule: string): void {
    const change = this.imprint.changeIn(this.state);
    if (!change) return;
    const path = formatPath(['state', ...change]);
    throw new BrokenLaw(this.rulesetId, 'only evolve changes the state', `${rule} changed ${path}`);
  }
}

/** Calls a rule that may only read the state. */
export function reading<Result>(rulesetId: string, rule: string, state: object, read: () => Result): Result {
  const watch = new StateWatch(rulesetId, state);
  const result = read();
  watch.check(rule);
  return result;
}
