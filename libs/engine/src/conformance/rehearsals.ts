import type { BattlePosition } from '../play/position';
import type { PlayContext } from '../play/referee';
import { checkShape, evolve, LIMITS, pick } from '../rules';
import type { BattleState, Command, Dice, DomainEvent, Refusal } from '../rules';
import { knownFor } from '../secrets/views';
import { assertDeclared, ensure, fail, show, stored, throws } from './ensure';

/** Keeps the events of one command, in their envelopes, near 1 MiB, and so well inside an append. */
export const EVENT_BUDGET = 1500;

/** Tries commands beside a fight, to see what the rules accept and how they refuse. */
export class Rehearsals {
  readonly refusalCodes = new Set<string>();
  private readonly listed: Command[] = [];

  constructor(
    private readonly context: PlayContext,
    private readonly random: Dice,
  ) {}

  checkListed(position: BattlePosition, action: Command): void {
    assertDeclared(this.context.ruleset.schemas.command, action);
    this.listed.push(action);
    const refusal = this.rehearse(position, action);
    if (refusal) fail(`the listed action ${show(action)} was refused: ${refusal.detail}`);
  }

  /** Tries a well-formed command that may well be illegal: an earlier action, with some fields of a present one. */
  checkGuess(position: BattlePosition, present: Command): void {
    const earlier = pick(this.random, this.listed);
    const borrowed = Object.entries(present).filter(
      ([field]) => field !== 'type' && field in earlier && this.random.roll(4) > 1,
    );
    const guess = checkShape(this.context.ruleset.schemas.command, {
      ...earlier,
      ...Object.fromEntries(borrowed),
    });
    const refusal = guess.ok && this.rehearse(position, guess.value);
    if (!refusal) return;
    this.checkKnowable(position, guess.value, refusal);
    const { refusals } = this.context.ruleset;
    ensure(!refusals || refusal.code in refusals, `the refusal ${refusal.code} is not declared`);
    this.refusalCodes.add(refusal.code);
  }

  /** With nothing but its sender's state to go by, the rules refuse it in the same words. */
  private checkKnowable(position: BattlePosition, command: Command, refusal: Refusal): void {
    const known = knownFor(this.context.ruleset, position, command);
    if (!known) return;
    let same: Refusal | undefined;
    // Once it is accepted there, it may well trip over what that state lacks.
    throws(() => (same = this.rehearse({ version: 0, entropy: '', state: known }, command)));
    ensure(
      same?.code === refusal.code && same.detail === refusal.detail,
      `${show(command)} was refused for what its sender cannot know: ${refusal.detail}`,
    );
  }

  /** Plays a command on a copy that went through JSON, as a snapshot does. */
  private rehearse(position: BattlePosition, command: Command): Refusal | undefined {
    const { ruleset, content } = this.context;
    const known = knownFor(ruleset, position, command);
    const before = JSON.stringify(position.state);
    const state = JSON.parse(before) as BattleState;
    const done = { rolls: 0, events: 0 };
    const dice: Dice = {
      roll: (sides) => {
        ensure(state.status === 'active', `${show(command)} rolls after the seed was revealed`);
        ensure(++done.rolls <= LIMITS.rollsPerCommand, `${show(command)} does not stop rolling`);
        return this.random.roll(sides);
      },
    };
    const emit = (event: DomainEvent): void => {
      ensure(++done.events <= EVENT_BUDGET, `${show(command)} caused more than ${EVENT_BUDGET} events`);
      evolve(ruleset, state, event);
    };
    const refusal = ruleset.decide({ state, known: known && stored(known), content, dice, emit }, command);
    if (refusal) {
      ensure(done.rolls + done.events === 0, `${show(command)} was refused after a roll or an event`);
      ensure(JSON.stringify(state) === before, `the refused ${show(command)} changed the state`);
    } else {
      ensure(done.events > 0, `${show(command)} was accepted and changed nothing`);
    }
    return refusal;
  }
}
