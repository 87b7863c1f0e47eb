import type { ActiveStatus, Combatant } from '../battle/state';
import type { Occasion } from '../conditions/conditions';
import type { Feature } from '../content/content';
import { TACTICS_LIMITS } from '../limits';
import type { Trigger } from './definition';

/** A trigger whose moment has come, and whose `if` has held. */
export interface Raised extends Occasion {
  readonly feature: Feature;
  readonly trigger: Trigger;
  readonly index: number;
  /** When a status carries it, that status as it was then. */
  readonly status: ActiveStatus | undefined;
}

/** How a trigger stands in a chain: it has fired, or it is in the queue this many times. */
type Standing = 'fired' | number;

/** One action, tick or step, with all that it raises. In it each trigger of each bearer fires once, so it ends. */
export class Chain {
  private readonly queue: Raised[] = [];
  private taken = 0;
  /** Made when first needed, since most commands raise nothing. */
  private standings: Map<Combatant, Map<Trigger, Standing>> | undefined;

  /** One that waits may be raised again, in case its first target is gone by then: a cleave may fell that one. */
  isOpenTo(bearer: Combatant, trigger: Trigger): boolean {
    const standing = this.standingOf(bearer, trigger);
    return standing === 0 || (standing !== 'fired' && this.queue.length < TACTICS_LIMITS.chainedEvents);
  }

  isWaiting(bearer: Combatant, trigger: Trigger): boolean {
    const standing = this.standingOf(bearer, trigger);
    return standing !== 'fired' && standing > 0;
  }

  add(raised: Raised): void {
    this.queue.push(raised);
    this.count(raised, 1);
  }

  /** The next that waits, and has not fired meanwhile. */
  next(): Raised | undefined {
    for (let raised = this.queue[this.taken]; raised; raised = this.queue[this.taken]) {
      this.taken += 1;
      if (this.count(raised, -1)) return raised;
    }
    return undefined;
  }

  markFired(raised: Raised): void {
    this.set(raised, 'fired');
  }

  end(): void {
    if (this.queue.length === 0) return;
    this.queue.length = this.taken = 0;
    this.standings = undefined;
  }

  private standingOf(bearer: Combatant, trigger: Trigger): Standing {
    return this.standings?.get(bearer)?.get(trigger) ?? 0;
  }

  /** False if it has fired. */
  private count(raised: Raised, change: 1 | -1): boolean {
    const standing = this.standingOf(raised.bearer, raised.trigger);
    if (standing !== 'fired') this.set(raised, standing + change);
    return standing !== 'fired';
  }

  private set({ bearer, trigger }: Raised, standing: Standing): void {
    this.standings ??= new Map();
    const own = this.standings.get(bearer) ?? new Map<Trigger, Standing>();
    this.standings.set(bearer, own.set(trigger, standing));
  }
}
