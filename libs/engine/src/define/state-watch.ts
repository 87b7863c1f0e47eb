import { firstDifference } from '../log/first-difference';
import { BrokenLaw, formatPath } from '../rules';

/**
 * Notices a rule that writes to the state. Such a write is in no event, so a restart would undo it and the battle would
 * never verify. It compares texts, where a proxy or a frozen copy would change what innocent rules can do.
 */
export class StateWatch {
  private text: string;

  constructor(
    private readonly rulesetId: string,
    private readonly rule: string,
    private readonly state: object,
  ) {
    this.text = JSON.stringify(state);
  }

  /** Lets `change` make the one kind of change that is allowed. */
  around(change: () => void): void {
    this.check();
    change();
    this.text = JSON.stringify(this.state);
  }

  check(): void {
    const text = JSON.stringify(this.state);
    if (text === this.text) return;
    const path = formatPath([
      'state',
      ...(firstDifference(JSON.parse(text), JSON.parse(this.text))?.path ?? []),
    ]);
    throw new BrokenLaw(this.rulesetId, 'only evolve changes the state', `${this.rule} changed ${path}`);
  }
}

/** Calls a rule that may only read the state. */
export function reading<Result>(rulesetId: string, rule: string, state: object, read: () => Result): Result {
  const watch = new StateWatch(rulesetId, rule, state);
  const result = read();
  watch.check();
  return result;
}
