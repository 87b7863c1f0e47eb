import type { Seed } from '../dice/seed';
import type {
  BattleState,
  Command,
  Dice,
  DieListener,
  DomainEvent,
  Law,
  Resolution,
  Ruleset,
} from '../rules';
// Not through the index, where each use costs a getter's call: 3% of a simulated fight.
import { evolve } from '../rules/evolve';
import { extended } from '../rules/extended';
import { blame, BrokenLaw, requireSettled } from '../rules/laws';
import { LIMITS } from '../rules/limits';
import { copyOf, flawInJson } from '../rules/plain-json';
import { Refusal } from '../rules/refusal';
import { knownFor, showEvent, teamBehind } from '../secrets/views';
import type { Showing } from '../secrets/views';
import { noteWaits } from './position';
import type { BattlePosition } from './position';

export interface PlayContext {
  readonly ruleset: Ruleset;
  readonly content: unknown;
  readonly seed: Seed;
  /** Nothing will be stored, so no time goes on searching events and states for what is not JSON. */
  readonly isRehearsal?: boolean;
  /** A test's dice, in place of the seed's. */
  readonly dice?: Dice;
  readonly onRoll?: DieListener;
  /** Sees each event, with the state just after it. */
  readonly observe?: (event: DomainEvent, state: BattleState) => void;
  /** Is told who is shown what of each event after the first, for as long as there are secrets. */
  readonly onShown?: (showing: Showing) => void;
}

/** One call of a rule. It gives the rule its dice and its `emit`, and holds both to the kernel's laws. */
export class Ruling {
  private readonly events: DomainEvent[] = [];
  private rolls = 0;
  private isOver = false;
  /** Kept, so that a rule cannot get round a law by catching the error. */
  private fault: BrokenLaw | undefined;
  private commandOf: Showing['commandOf'];

  constructor(
    private readonly context: PlayContext,
    private readonly position: BattlePosition,
    /** The command's type, or `start`. */
    private readonly doing: string,
    private readonly committed: Dice,
  ) {}

  /** The events that `rule` causes, which have been applied to the position. */
  resolve(rule: (resolution: Resolution) => unknown, command?: Command): DomainEvent[] | Refusal {
    const { context, position, doing, events } = this;
    const { ruleset, content, isRehearsal } = context;
    const { state, views } = position;
    this.commandOf = views && command && teamBehind(ruleset, state, command);
    const resolution: Resolution = {
      state,
      known: views && command && knownFor(ruleset, position, command),
      content,
      dice: { roll: this.roll.bind(this) },
      emit: this.emit.bind(this),
      isRehearsal,
    };
    let outcome: unknown;
    try {
      outcome = requireSettled(ruleset.id, doing, rule(resolution));
    } catch (thrown) {
      this.fault ??= blame(ruleset.id, doing, thrown);
    }
    this.isOver = true;
    if (this.fault) throw this.fault;
    if (outcome instanceof Refusal) {
      if (this.rolls + events.length === 0) return outcome;
      throw this.broken('no refusal after a roll or an event', `was refused with ${outcome.code} too late`);
    }
    requireJson(context, doing, state, 'state');
    return events;
  }

  private roll(sides: number): number {
    const { context } = this;
    if (this.position.state.status !== 'active') {
      throw this.broken('no roll after the end', 'rolled once the seed was revealed');
    }
    if (++this.rolls > LIMITS.rollsPerCommand) {
      throw this.broken('the budget of rolls', `rolled more than ${LIMITS.rollsPerCommand} dice`);
    }
    const face = (context.dice ?? this.committed).roll(sides);
    context.onRoll?.(sides, face);
    return face;
  }

  private emit(emitted: DomainEvent): void {
    const { type } = emitted;
    const { ruleset, seed } = this.context;
    if (this.isOver) throw this.broken('rules do not wait', `emitted ${type} after it had returned`);
    if (this.position.state.closed) {
      throw this.broken('no event after the close', `emitted ${type} when the battle was over`);
    }
    if (this.events.length === LIMITS.eventsPerCommand) {
      throw this.broken('the budget of events', `caused more than ${LIMITS.eventsPerCommand} events`);
    }
    const event =
      type === 'BattleEnded' ? { type, data: extended(emitted.data, { seed: seed.revealHex() }) } : emitted;
    try {
      this.apply(event);
    } catch (thrown) {
      throw (this.fault ??= blame(ruleset.id, `applying ${type}`, thrown));
    }
  }

  private apply(event: DomainEvent): void {
    const { context, position } = this;
    const { ruleset } = context;
    const { state } = position;
    requireJson(context, event.type, event.data, 'data');
    if (position.views && event.type === 'BattleEnded') {
      delete position.views;
      this.record(revealing(state));
    }
    const { turn } = state;
    evolve(ruleset, state, event);
    noteWaits(position, turn);
    const to = position.views && showEvent(ruleset, state, position.views, event);
    if (to) context.onShown?.({ to, commandOf: this.commandOf });
    this.record(event);
  }

  private record(event: DomainEvent): void {
    this.position.version += 1;
    this.events.push(event);
    this.context.observe?.(event, this.position.state);
  }

  private broken(law: Law, particulars: string): BrokenLaw {
    return (this.fault ??= new BrokenLaw(this.context.ruleset.id, law, `${this.doing} ${particulars}`));
  }
}

export function requireJson(
  { ruleset, isRehearsal }: PlayContext,
  source: string,
  value: object,
  name: string,
): void {
  const flaw = isRehearsal ? undefined : flawInJson(value, name);
  if (flaw !== undefined) throw new BrokenLaw(ruleset.id, 'plain JSON only', `${source} put ${flaw}`);
}

function revealing(state: BattleState): DomainEvent {
  const fits = JSON.stringify(state).length <= LIMITS.revealedState;
  return { type: 'StateRevealed', data: fits ? { state: copyOf(state) } : {} };
}
