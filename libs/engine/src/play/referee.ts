import { CommittedDice } from '../dice/committed-dice';
import type { BattleOpening, Command, DomainEvent, Resolution, Ruleset } from '../rules';
import { asRule, blame, BrokenLaw } from '../rules/laws';
import { moverOf, waitingFor } from '../rules/lifecycle';
import { LIMITS } from '../rules/limits';
import { Refusal } from '../rules/refusal';
import { openingPosition } from '../secrets/views';
import { stateSeenBy, waitOf } from './position';
import type { BattlePosition } from './position';
import { requireJson, Ruling } from './ruling';
import type { PlayContext } from './ruling';

export type { PlayContext };

/** A command, and the events that it caused. */
export interface Step {
  readonly command: Command;
  readonly events: readonly DomainEvent[];
}

/**
 * Plays commands on a position, in place, and holds the rules to the kernel's laws. A method throws only `BrokenLaw`,
 * and then the position must be thrown away.
 */
export class Referee {
  constructor(
    private readonly context: PlayContext,
    readonly position: BattlePosition,
  ) {}

  /** Begins a battle. The events start with `BattleStarted`. */
  static start(context: PlayContext, opening: BattleOpening): { referee: Referee; events: DomainEvent[] } {
    const { ruleset, seed } = context;
    const started = { type: 'BattleStarted', data: opening };
    requireJson(context, started.type, opening.setup, 'setup');
    const position = asRule(ruleset.id, 'start', () => openingPosition(ruleset, opening));
    const ruling = new Ruling(context, position, 'start', new CommittedDice(seed, 'dice', 1, ''));
    const outcome = ruling.resolve((resolution) => ruleset.start(resolution, opening.setup));
    if (outcome instanceof Refusal) throw blame(ruleset.id, 'start', outcome.detail);
    return { referee: new Referee(context, position), events: [started, ...outcome] };
  }

  /** The events that `command` causes. A refusal leaves the position as it was. */
  execute(command: Command, entropy = this.position.entropy): DomainEvent[] | Refusal {
    const { position, context } = this;
    const { ruleset } = context;
    if (position.state.closed) return new Refusal('battle-ended', 'the battle has ended and is closed');

    const dice = new CommittedDice(context.seed, 'dice', position.version + 1, entropy);
    const rule = (resolution: Resolution): unknown =>
      command.type === 'abort' ? abort(ruleset, resolution) : ruleset.decide(resolution, command);
    const outcome = new Ruling(context, position, command.type, dice).resolve(rule, command);
    if (!Array.isArray(outcome)) return outcome;
    if (outcome.length === 0) {
      throw new BrokenLaw(
        ruleset.id,
        'no command without an event',
        `${command.type} was neither refused nor played`,
      );
    }
    position.entropy = entropy;
    return outcome;
  }

  /** Lets the bot play one command for a team that owes a decision, from what that team knows. */
  playCommand(entropy = this.position.entropy, played = 0, teamId = moverOf(this.position.state)): Step {
    const { position, context } = this;
    const { ruleset, content } = context;
    const random = new CommittedDice(context.seed, 'bot', position.version + 1, entropy);
    const command = ruleset.bot(stateSeenBy(position, teamId), content, random, played, teamId);
    const isAnothers = position.waits !== undefined && ruleset.teamOf(position.state, command) !== teamId;
    const events = isAnothers
      ? new Refusal('not-your-turn', `it was asked to play ${teamId}`)
      : this.execute(command, entropy);
    if (events instanceof Refusal) {
      const particulars = `it chose ${JSON.stringify(command)}, but ${events.detail}`;
      throw new BrokenLaw(context.ruleset.id, 'no illegal command from the bot', particulars);
    }
    return { command, events };
  }

  /** Lets the bot make the decision that a team owes. If it is asked anew, that is another, with a deadline of its own. */
  playTurn(entropy = this.position.entropy, teamId = moverOf(this.position.state)): Step[] {
    const { position } = this;
    const { state } = position;
    const endless = (particulars: string): BrokenLaw =>
      new BrokenLaw(this.context.ruleset.id, 'the budget of events', particulars);
    if ((position.waits?.asked ?? 0) > LIMITS.asksPerTurn) {
      throw endless(`the turn has not ended after asking teams ${LIMITS.asksPerTurn} times`);
    }
    const [{ turn }, wait] = [state, waitOf(position, teamId)];
    const steps: Step[] = [];
    do {
      if (steps.length === LIMITS.commandsPerTurn) {
        throw endless(`the bot has not ended its turn after ${LIMITS.commandsPerTurn} commands`);
      }
      steps.push(this.playCommand(entropy, steps.length, teamId));
    } while (state.turn === turn && waitingFor(state).includes(teamId) && waitOf(position, teamId) === wait);
    return steps;
  }
}

function abort(ruleset: Ruleset, resolution: Resolution): undefined {
  if (resolution.state.status === 'active') {
    resolution.emit({ type: 'BattleEnded', data: { winner: null, reason: 'aborted' } });
  }
  ruleset.abandon?.(resolution);
  resolution.emit({ type: 'BattleClosed', data: {} });
}
