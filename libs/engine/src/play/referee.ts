import { CommittedDice } from '../dice/committed-dice';
import type { Seed } from '../dice/seed';
import type {
  BattleOpening,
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
import { asRule, blame, BrokenLaw, requireSettled } from '../rules/laws';
import { moverOf, waitingFor } from '../rules/lifecycle';
import { LIMITS } from '../rules/limits';
import { copyOf, flawInJson } from '../rules/plain-json';
import { Refusal } from '../rules/refusal';
import { knownFor, openingPosition, showEvent, teamBehind } from '../secrets/views';
import type { Showing } from '../secrets/views';
import { noteWaits, stateSeenBy, waitOf } from './position';
import type { BattlePosition } from './position';

/** A command, and the events that it caused. */
export interface Step {
  readonly command: Command;
  readonly events: readonly DomainEvent[];
}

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

type Rule = (resolution: Resolution) => unknown;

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
    const referee = new Referee(context, position);
    const dice = new CommittedDice(seed, 'dice', 1, '');
    const outcome = referee.resolve('start', dice, (resolution) => ruleset.start(resolution, opening.setup));
    if (outcome instanceof Refusal) throw blame(ruleset.id, 'start', outcome.detail);
    return { referee, events: [started, ...outcome] };
  }

  /** The events that `command` causes. A refusal leaves the position as it was. */
  execute(command: Command, entropy = this.position.entropy): DomainEvent[] | Refusal {
    const { position, context } = this;
    const { ruleset } = context;
    if (position.state.closed) return new Refusal('battle-ended', 'the battle has ended and is closed');

    const dice = new CommittedDice(context.seed, 'dice', position.version + 1, entropy);
    const rule: Rule = (resolution) =>
      command.type === 'abort' ? abort(ruleset, resolution) : ruleset.decide(resolution, command);
    const outcome = this.resolve(command.type, dice, rule, command);
    if (outcome instanceof Refusal) return outcome;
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

  private resolve(doing: string, committed: Dice, rule: Rule, command?: Command): DomainEvent[] | Refusal {
    const { position, context } = this;
    const { ruleset, content, dice = committed } = context;
    const { state, views } = position;
    const commandOf = views && command && teamBehind(ruleset, state, command);
    const known = views && command && knownFor(ruleset, position, command);
    const events: DomainEvent[] = [];
    let rolls = 0;
    let isOver = false;
    // Kept, so that a rule cannot get round a law by catching the error.
    let fault = undefined as BrokenLaw | undefined;
    const broken = (law: Law, particulars: string): BrokenLaw =>
      (fault ??= new BrokenLaw(ruleset.id, law, `${doing} ${particulars}`));

    const roll = (sides: number): number => {
      if (state.status !== 'active') {
        throw broken('no roll after the end', 'rolled once the seed was revealed');
      }
      if (++rolls > LIMITS.rollsPerCommand) {
        throw broken('the budget of rolls', `rolled more than ${LIMITS.rollsPerCommand} dice`);
      }
      const face = dice.roll(sides);
      context.onRoll?.(sides, face);
      return face;
    };
    const record = (event: DomainEvent): void => {
      position.version += 1;
      events.push(event);
      context.observe?.(event, state);
    };
    const emit = (emitted: DomainEvent): void => {
      if (isOver) throw broken('rules do not wait', `emitted ${emitted.type} after it had returned`);
      if (state.closed) {
        throw broken('no event after the close', `emitted ${emitted.type} when the battle was over`);
      }
      if (events.length === LIMITS.eventsPerCommand) {
        throw broken('the budget of events', `caused more than ${LIMITS.eventsPerCommand} events`);
      }
      const event =
        emitted.type === 'BattleEnded'
          ? { type: emitted.type, data: extended(emitted.data, { seed: context.seed.revealHex() }) }
          : emitted;
      try {
        requireJson(context, event.type, event.data, 'data');
        if (position.views && event.type === 'BattleEnded') {
          delete position.views;
          record(revealing(state));
        }
        const { turn } = state;
        evolve(ruleset, state, event);
        if (state.waitingFor ?? position.waits) noteWaits(position, turn);
        const to = position.views && showEvent(ruleset, state, position.views, event);
        if (to) context.onShown?.({ to, commandOf });
        record(event);
      } catch (thrown) {
        throw (fault ??= blame(ruleset.id, `applying ${event.type}`, thrown));
      }
    };

    let outcome: unknown;
    try {
      outcome = requireSettled(
        ruleset.id,
        doing,
        rule({ state, known, content, dice: { roll }, emit, isRehearsal: context.isRehearsal }),
      );
    } catch (thrown) {
      fault ??= blame(ruleset.id, doing, thrown);
    }
    isOver = true;
    if (fault) throw fault;
    if (outcome instanceof Refusal) {
      if (rolls + events.length === 0) return outcome;
      throw broken('no refusal after a roll or an event', `was refused with ${outcome.code} too late`);
    }
    requireJson(context, doing, state, 'state');
    return events;
  }
}

function requireJson(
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

function abort(ruleset: Ruleset, resolution: Resolution): undefined {
  if (resolution.state.status === 'active') {
    resolution.emit({ type: 'BattleEnded', data: { winner: null, reason: 'aborted' } });
  }
  ruleset.abandon?.(resolution);
  resolution.emit({ type: 'BattleClosed', data: {} });
}
