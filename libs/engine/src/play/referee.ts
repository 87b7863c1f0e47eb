import { CommittedDice } from '../dice/committed-dice';
import type { Seed } from '../dice/seed';
import { evolve, LIMITS, Refusal } from '../rules';
import type { BattleOpening, BattleState, Command, DomainEvent, Resolution, Ruleset } from '../rules';

/** Where a battle stands: with its seed and content, all that it takes to play on. Plain JSON. */
export interface BattlePosition {
  version: number;
  /** The latest `entropy` that a client sent, or the empty string. */
  entropy: string;
  readonly state: BattleState;
}

/** A command, and the events that it caused. */
export interface Step {
  readonly command: Command;
  readonly events: readonly DomainEvent[];
}

export interface Table {
  readonly ruleset: Ruleset;
  readonly content: unknown;
  readonly seed: Seed;
  /** Sees each event, with the state just after it. */
  readonly observe?: (event: DomainEvent, state: BattleState) => void;
}

/** A command went on causing events past the limit. The position it was played on is spoiled. */
export class EndlessCommand extends Error {
  override readonly name = 'EndlessCommand';
}

/** Plays commands on a position, in place. If a method throws, the position must be thrown away. */
export class Referee {
  constructor(
    private readonly table: Table,
    readonly position: BattlePosition,
  ) {}

  /** Begins a battle. The events start with `BattleStarted`. */
  static start(table: Table, opening: BattleOpening): { referee: Referee; events: DomainEvent[] } {
    const state = table.ruleset.initialState(opening.setup);
    const referee = new Referee(table, { version: 1, entropy: '', state });
    const events: DomainEvent[] = [{ type: 'BattleStarted', data: opening }];
    const dice = new CommittedDice(table.seed, 'dice', 1, '');
    table.ruleset.start(referee.resolution(dice, events), opening.setup);
    return { referee, events };
  }

  /** The events that `command` causes. A refusal leaves the position as it was. */
  execute(command: Command, entropy = this.position.entropy): DomainEvent[] | Refusal {
    const { position, table } = this;
    if (position.state.closed) return new Refusal('battle-ended', 'the battle has ended and is closed');

    const events: DomainEvent[] = [];
    const dice = new CommittedDice(table.seed, 'dice', position.version + 1, entropy);
    const resolution = this.resolution(dice, events);
    if (command.type === 'abort') {
      abort(resolution);
    } else {
      const refusal = table.ruleset.decide(resolution, command);
      if (refusal && !dice.hasRolled && events.length === 0) return refusal;
      if (refusal) {
        throw new Error(`${table.ruleset.id} refused ${command.type} after it had rolled or emitted`);
      }
      if (events.length === 0) {
        throw new Error(`${table.ruleset.id} accepted a ${command.type} that changes nothing`);
      }
    }
    position.entropy = entropy;
    return events;
  }

  /** Lets the bot play one command for the active team. */
  playCommand(entropy = this.position.entropy): Step {
    const { position, table } = this;
    const random = new CommittedDice(table.seed, 'bot', position.version + 1, entropy);
    const command = table.ruleset.bot(position.state, table.content, random);
    const events = this.execute(command, entropy);
    if (events instanceof Refusal) {
      throw new Error(`The ${table.ruleset.id} bot chose ${JSON.stringify(command)}, but ${events.detail}`);
    }
    return { command, events };
  }

  /** Lets the bot play the rest of this turn. The battle must be active. */
  playTurn(entropy = this.position.entropy): Step[] {
    const { state } = this.position;
    const { turn } = state;
    const steps: Step[] = [];
    do {
      if (steps.length === LIMITS.commandsPerTurn) throw new EndlessCommand('the bot does not end its turn');
      steps.push(this.playCommand(entropy));
    } while (state.status === 'active' && state.turn === turn);
    return steps;
  }

  private resolution(dice: CommittedDice, events: DomainEvent[]): Resolution {
    const { position, table } = this;
    return {
      state: position.state,
      content: table.content,
      dice,
      emit(emitted): void {
        if (events.length === LIMITS.eventsPerCommand) {
          throw new EndlessCommand(`one command caused more than ${LIMITS.eventsPerCommand} events`);
        }
        const event =
          emitted.type === 'BattleEnded'
            ? { type: emitted.type, data: { ...emitted.data, seed: table.seed.reveal().toString('hex') } }
            : emitted;
        evolve(table.ruleset, position.state, event);
        position.version += 1;
        events.push(event);
        table.observe?.(event, position.state);
      },
    };
  }
}

function abort(resolution: Resolution): void {
  if (resolution.state.status === 'active') {
    resolution.emit({ type: 'BattleEnded', data: { winner: null, reason: 'aborted' } });
  }
  resolution.emit({ type: 'BattleClosed', data: {} });
}
