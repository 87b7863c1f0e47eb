import type { PinnedContent } from '../content/pinned-content';
import { CommittedDice } from '../dice/committed-dice';
import { Seed } from '../dice/seed';
import { legalActions } from '../play/legal-actions';
import { openingOf } from '../play/opening';
import { stateSeenBy } from '../play/position';
import { Referee } from '../play/referee';
import type { Step, PlayContext } from '../play/referee';
import {
  checkShape,
  deepFreeze,
  evolve,
  isLifecycleEvent,
  LIMITS,
  pick,
  Refusal,
  unlessCausedBy,
  waitingFor,
} from '../rules';
import type { BattleOpening, BattleState, Command, Dice, DomainEvent, Ruleset } from '../rules';
import { knownFor } from '../secrets/views';
import {
  assertDeclared,
  conforming,
  ensure,
  ensureProse,
  ensureSame,
  fail,
  Nonconformity,
  show,
  stored,
  throws,
} from './ensure';
import { withoutImpurity } from './impurity';
import { ViewCheck } from './view-check';

export interface ConformanceCase {
  readonly ruleset: Ruleset;
  readonly content: PinnedContent;
  /** As a client would send it. */
  readonly setup: unknown;
  readonly seed: string;
  /** The fight must end within this many commands. */
  readonly maxCommands?: number;
}

export interface ConformanceRun {
  readonly steps: readonly Step[];
  readonly refusalCodes: ReadonlySet<string>;
  readonly state: BattleState;
}

/** Keeps the events of one command, in their envelopes, near 1 MiB, and so well inside an append. */
const EVENT_BUDGET = 1500;
/** Trying every listed action at every position would take minutes; over a fight this samples all kinds. */
const ACTIONS_TRIED = 3;
const GUESSES_TRIED = 3;
/** The bot also plays one turn in so many alone, on a copy. A prime, so that it is not always one team's. */
const BOT_TURN_EVERY = 7;

/** Plays one seeded random fight, and throws at the first thing that a ruleset must never do. */
export function playRandomFight(subject: ConformanceCase): ConformanceRun {
  return withoutImpurity(() => unlessCausedBy(Nonconformity, () => playToClose(subject)));
}

function playToClose(subject: ConformanceCase): ConformanceRun {
  const { ruleset, content } = subject;
  const setup = ruleset.prepare(conforming(ruleset.schemas.setupRequest, subject.setup), content.compiled);
  if (setup instanceof Refusal) fail(`the set-up was refused: ${setup.detail}`);
  assertDeclared(ruleset.schemas.setup, setup);

  const seed = Seed.fromText(subject.seed);
  const opening = deepFreeze(openingOf({ ruleset, content, setup, seed, practice: true }));
  const context: PlayContext = { ruleset, content: content.compiled, seed };
  const fight = new RandomFight(context, opening);
  const maxCommands = subject.maxCommands ?? 5000;
  while (!fight.state.closed) {
    if (fight.steps.length === maxCommands) {
      const last = show(fight.steps.slice(-3).map(({ command }) => command));
      fail(
        `the fight is still going after ${maxCommands} commands, in turn ${fight.state.turn}; the last were ${last}`,
      );
    }
    fight.playOne();
  }
  fight.checkEnding();
  checkReexecution(context, opening, fight.steps);
  return fight;
}

class RandomFight implements ConformanceRun {
  readonly steps: Step[] = [];
  readonly refusalCodes = new Set<string>();
  private readonly referee: Referee;
  private readonly random: Dice;
  private readonly tally;
  /** Built from nothing but the events' JSON. */
  private readonly folded: BattleState;
  private readonly views: ViewCheck;
  private readonly teamIds: readonly string[];
  private readonly listed: Command[] = [];
  private nextBotTurn = 1;

  constructor(
    private readonly context: PlayContext,
    opening: BattleOpening,
  ) {
    this.random = new CommittedDice(context.seed, 'bot', 0, 'conformance');
    this.tally = context.ruleset.statistics();
    this.folded = context.ruleset.initialState(stored(opening).setup);
    const observe = (event: DomainEvent, state: BattleState): void => this.checkEvent(event, state);
    this.views = new ViewCheck(context, opening);
    this.teamIds = opening.setup.teams.map(({ id }) => id);
    const { referee, events } = Referee.start({ ...context, observe, onShown: this.views.onShown }, opening);
    ensure(events.length <= EVENT_BUDGET, `the opening has ${events.length} events`);
    this.referee = referee;
  }

  get state(): BattleState {
    return this.referee.position.state;
  }

  playOne(): void {
    const { ruleset, content } = this.context;
    const { state, random } = this;
    const { position } = this.referee;
    const awaited = waitingFor(state);
    this.views.checkPosition(position);
    const { actions, targets } = legalActions(ruleset, content, position, this.teamIds);
    ensure(actions.length > 0, 'an open battle lists no action');
    if (targets) assertDeclared(ruleset.schemas.targets, targets);
    if (state.status === 'active') {
      ensure(awaited.length > 0, 'an active battle waits for no team');
    }

    for (let tried = 0; tried < ACTIONS_TRIED; tried++) this.checkAccepted(pickByType(random, actions));
    for (let tried = 0; tried < GUESSES_TRIED; tried++) this.checkGuess(pickByType(random, actions));
    if (state.status === 'active' && state.turn >= this.nextBotTurn) this.checkBotEndsTurn();

    // Pure chance seldom finishes a fight, and the bot alone never does anything silly, so they share the play.
    const fighting = actions.filter(({ type }) => type !== 'concede');
    const bot = (teamId: string): Command => {
      const given = [stateSeenBy(position, teamId), content, random, 0, teamId] as const;
      return ruleset.quickBot?.(...given) ?? ruleset.bot(...given);
    };
    const command =
      state.status === 'active' && random.roll(3) > 1
        ? bot(pick(random, awaited))
        : pickByType(random, fighting.length > 0 ? fighting : actions);
    assertDeclared(ruleset.schemas.command, command);
    if (state.status === 'active' && command.type !== 'concede') {
      ensure(
        awaited.some((teamId) => teamId === ruleset.teamOf(state, command)),
        `${show(command)} is not the active team's`,
      );
    }
    this.views.checkOwner(state, command);
    const { turn, activeTeamId } = state;
    const events = this.referee.execute(deepFreeze(stored(command)));
    if (events instanceof Refusal) fail(`${show(command)} was refused: ${events.detail}`);
    ensure(events.length <= EVENT_BUDGET, `${show(command)} caused ${events.length} events`);
    ensureSame(state, this.folded, 'something other than evolve changed the state');
    // The bot and the timer play whole turns, and verification holds each of their commands to the team that is waited for.
    const isSameTurn = state.status === 'active' && state.turn === turn;
    ensure(!isSameTurn || state.activeTeamId === activeTeamId, 'the active team changed within a turn');
    this.steps.push({ command, events });
  }

  checkEnding(): void {
    const { ruleset, content } = this.context;
    const { state } = this;
    ensure(state.status === 'ended', 'the battle closed without ending');
    ensure(this.steps.at(-1)?.events.at(-1)?.type === 'BattleClosed', 'BattleClosed is not the last event');
    ensure(ruleset.actions(state, content).actions.length === 0, 'a closed battle lists actions');
    assertDeclared(ruleset.schemas.state, state);
    const statistics = this.tally.report(state);
    assertDeclared(ruleset.schemas.statistics, statistics);
    for (const { id } of statistics.combatants) {
      assertDeclared(ruleset.schemas.examination, ruleset.examine(state, content, id));
    }
    ensure(
      throws(() => ruleset.evolve(stored(state), { type: 'NoSuchEvent', data: {} })),
      'an unknown event is ignored',
    );
  }

  private checkEvent(event: DomainEvent, live: BattleState): void {
    const { ruleset, content } = this.context;
    // Frozen, so that an `evolve` that keeps a part of an event and later writes to it throws.
    deepFreeze(event);
    evolve(ruleset, this.folded, deepFreeze(stored(event)));
    ensureSame(
      live,
      this.folded,
      `something other than evolve changed the state, or the stored ${event.type} folds to another`,
    );
    this.views.checkEvent(event);
    if (isLifecycleEvent(event)) return;
    assertDeclared(ruleset.schemas.event, event);
    ensureProse(ruleset.describe(live, content, event), event.type);
    this.tally.record(event, live);
  }

  /** In the fight itself, chance would end a turn that the bot never does. */
  private checkBotEndsTurn(): void {
    const { ruleset } = this.context;
    const quick = ruleset.quickBot ? { ...ruleset, bot: ruleset.quickBot.bind(ruleset) } : ruleset;
    new Referee({ ...this.context, ruleset: quick }, stored(this.referee.position)).playTurn();
    this.nextBotTurn = this.state.turn + BOT_TURN_EVERY;
  }

  private checkAccepted(action: Command): void {
    assertDeclared(this.context.ruleset.schemas.command, action);
    this.listed.push(action);
    const refusal = this.rehearse(action);
    if (refusal) fail(`the listed action ${show(action)} was refused: ${refusal.detail}`);
  }

  /** Tries a well-formed command that may well be illegal: an earlier action, with some fields of a present one. */
  private checkGuess(present: Command): void {
    const earlier = pick(this.random, this.listed);
    const borrowed = Object.entries(present).filter(
      ([field]) => field !== 'type' && field in earlier && this.random.roll(4) > 1,
    );
    const guess = checkShape(this.context.ruleset.schemas.command, {
      ...earlier,
      ...Object.fromEntries(borrowed),
    });
    const refusal = guess.ok && this.rehearse(guess.value);
    if (!refusal) return;
    this.checkKnowable(guess.value, refusal);
    const { refusals } = this.context.ruleset;
    ensure(!refusals || refusal.code in refusals, `the refusal ${refusal.code} is not declared`);
    this.refusalCodes.add(refusal.code);
  }

  /** With nothing but its sender's state to go by, the rules refuse it in the same words. */
  private checkKnowable(command: Command, refusal: Refusal): void {
    const known = knownFor(this.context.ruleset, this.referee.position, command);
    if (!known) return;
    let same: Refusal | undefined;
    // Once it is accepted there, it may well trip over what that state lacks.
    throws(() => (same = this.rehearse(command, { version: 0, entropy: '', state: known })));
    ensure(
      same?.code === refusal.code && same.detail === refusal.detail,
      `${show(command)} was refused for what its sender cannot know: ${refusal.detail}`,
    );
  }

  /** Plays a command on a copy that went through JSON, as a snapshot does. */
  private rehearse(command: Command, position = this.referee.position): Refusal | undefined {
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

function checkReexecution(context: PlayContext, opening: BattleOpening, steps: readonly Step[]): void {
  let { position } = Referee.start(context, stored(opening)).referee;
  for (const { command, events } of steps) {
    // Through canonical JSON each time: rules must not depend on the order of keys, or on anything outside the state.
    position = stored(position);
    const again = new Referee(context, position).execute(stored(command));
    ensureSame(
      again,
      events,
      `${show(command)} has other events the second time; a rule may depend on a variable outside the state, or on the order of an object's keys`,
    );
  }
}

/** Gives each type of command the same chance, however many moves there are. */
function pickByType(random: Dice, actions: readonly Command[]): Command {
  const type = pick(random, [...new Set(actions.map((action) => action.type))]);
  return pick(
    random,
    actions.filter((action) => action.type === type),
  );
}
