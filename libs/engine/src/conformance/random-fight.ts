import type { PinnedContent } from '../content/pinned-content';
import { CommittedDice } from '../dice/committed-dice';
import { Seed } from '../dice/seed';
import { legalActions } from '../play/legal-actions';
import { openingOf } from '../play/opening';
import { stateSeenBy } from '../play/position';
import { Referee } from '../play/referee';
import type { Step, PlayContext } from '../play/referee';
import { deepFreeze, pick, Refusal, unlessCausedBy, waitingFor } from '../rules';
import type { BattleOpening, BattleState, Command, Dice, DomainEvent, Ruleset } from '../rules';
import {
  assertDeclared,
  conforming,
  ensure,
  ensureSame,
  fail,
  Nonconformity,
  show,
  stored,
  throws,
} from './ensure';
import { Fold } from './fold';
import { withoutImpurity } from './impurity';
import { checkReexecution } from './reexecution';
import { EVENT_BUDGET, Rehearsals } from './rehearsals';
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
  private readonly referee: Referee;
  private readonly random: Dice;
  private readonly whole: Fold;
  private readonly views: ViewCheck;
  private readonly teamIds: readonly string[];
  private readonly rehearsals: Rehearsals;
  private nextBotTurn = 1;

  constructor(
    private readonly context: PlayContext,
    opening: BattleOpening,
  ) {
    this.random = new CommittedDice(context.seed, 'bot', 0, 'conformance');
    this.rehearsals = new Rehearsals(context, this.random);
    this.whole = new Fold(context, stored(opening).setup);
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

  get refusalCodes(): ReadonlySet<string> {
    return this.rehearsals.refusalCodes;
  }

  playOne(): void {
    const actions = this.checkPosition();
    this.play(this.choose(actions));
  }

  checkEnding(): void {
    const { ruleset, content } = this.context;
    const { state } = this;
    ensure(state.status === 'ended', 'the battle closed without ending');
    ensure(this.steps.at(-1)?.events.at(-1)?.type === 'BattleClosed', 'BattleClosed is not the last event');
    ensure(ruleset.actions(state, content).actions.length === 0, 'a closed battle lists actions');
    this.whole.checkState(state);
    ensure(
      throws(() => ruleset.evolve(stored(state), { type: 'NoSuchEvent', data: {} })),
      'an unknown event is ignored',
    );
  }

  /** Returns the actions that it lists. */
  private checkPosition(): readonly Command[] {
    const { ruleset, content } = this.context;
    const { state, random } = this;
    const { position } = this.referee;
    this.views.checkPosition(position);
    const { actions, targets } = legalActions(ruleset, content, position, this.teamIds);
    ensure(actions.length > 0, 'an open battle lists no action');
    if (targets) assertDeclared(ruleset.schemas.targets, targets);
    if (state.status === 'active') {
      ensure(waitingFor(state).length > 0, 'an active battle waits for no team');
    }

    for (let tried = 0; tried < ACTIONS_TRIED; tried++) {
      this.rehearsals.checkListed(position, pickByType(random, actions));
    }
    for (let tried = 0; tried < GUESSES_TRIED; tried++) {
      this.rehearsals.checkGuess(position, pickByType(random, actions));
    }
    if (state.status === 'active' && state.turn >= this.nextBotTurn) this.checkBotEndsTurn();
    return actions;
  }

  /** Pure chance seldom finishes a fight, and the bot alone never does anything silly, so they share the play. */
  private choose(actions: readonly Command[]): Command {
    const { ruleset, content } = this.context;
    const { state, random } = this;
    const fighting = actions.filter(({ type }) => type !== 'concede');
    const bot = (teamId: string): Command => {
      const given = [stateSeenBy(this.referee.position, teamId), content, random, 0, teamId] as const;
      return ruleset.quickBot?.(...given) ?? ruleset.bot(...given);
    };
    return state.status === 'active' && random.roll(3) > 1
      ? bot(pick(random, waitingFor(state)))
      : pickByType(random, fighting.length > 0 ? fighting : actions);
  }

  private play(command: Command): void {
    const { ruleset } = this.context;
    const { state } = this;
    assertDeclared(ruleset.schemas.command, command);
    if (state.status === 'active' && command.type !== 'concede') {
      ensure(
        waitingFor(state).some((teamId) => teamId === ruleset.teamOf(state, command)),
        `${show(command)} is not the active team's`,
      );
    }
    this.views.checkOwner(state, command);
    const { turn, activeTeamId } = state;
    const events = this.referee.execute(deepFreeze(stored(command)));
    if (events instanceof Refusal) fail(`${show(command)} was refused: ${events.detail}`);
    ensure(events.length <= EVENT_BUDGET, `${show(command)} caused ${events.length} events`);
    ensureSame(state, this.whole.state, 'something other than evolve changed the state');
    // The bot and the timer play whole turns, and verification holds each of their commands to the team that is waited for.
    const isSameTurn = state.status === 'active' && state.turn === turn;
    ensure(!isSameTurn || state.activeTeamId === activeTeamId, 'the active team changed within a turn');
    this.steps.push({ command, events });
  }

  private checkEvent(event: DomainEvent, live: BattleState): void {
    // Frozen, so that an `evolve` that keeps a part of an event and later writes to it throws.
    deepFreeze(event);
    this.whole.evolve(event);
    ensureSame(
      live,
      this.whole.state,
      `something other than evolve changed the state, or the stored ${event.type} folds to another`,
    );
    this.views.checkEvent(event);
    this.whole.checkEvent(event, live);
  }

  /** In the fight itself, chance would end a turn that the bot never does. */
  private checkBotEndsTurn(): void {
    const { ruleset } = this.context;
    const quick = ruleset.quickBot ? { ...ruleset, bot: ruleset.quickBot.bind(ruleset) } : ruleset;
    new Referee({ ...this.context, ruleset: quick }, stored(this.referee.position)).playTurn();
    this.nextBotTurn = this.state.turn + BOT_TURN_EVERY;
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
