import type { Occasion } from '../conditions/conditions';
import type { Feature } from '../content/content';
import type { ActiveStatus } from '../battle/state';
import type { Trigger } from './definition';

/** A trigger whose moment has come, and whose `if` has held. */
export interface Raised extends Occasion {
  readonly feature: Feature;
  readonly trigger: Trigger;
  readonly index: number;
  /** When a status carries it, that status as it was then. */
  readonly status: ActiveStatus | undefined;
}

/** One action, tick or step, with all that it raises. In it each trigger of each bearer fires once, so it ends. */
export class Chain {
  private readonly raised: Raised[] = [];
  private fired = 0;

  has({ bearer }: Occasion, trigger: Trigger): boolean {
    return this.raised.some((earlier) => earlier.bearer === bearer && earlier.trigger === trigger);
  }

  add(raised: Raised): void {
    this.raised.push(raised);
  }

  /** The next that waits to fire. */
  next(): Raised | undefined {
    return this.fired < this.raised.length ? this.raised[this.fired++] : undefined;
  }

  end(): void {
    this.raised.length = this.fired = 0;
  }
}
