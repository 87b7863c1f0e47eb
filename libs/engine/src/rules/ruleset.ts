import type { z } from 'zod';
import type { Audience, Shown } from './audience';
import type { ContentFormat, Definitions } from './content-format';
import type { Counter, DieListener } from './counter';
import type { Dice } from './dice';
import type { Gap } from './gap';
import type { BattleSetup, BattleState, Command, DomainEvent, EndingEvent } from './lifecycle';
import type { Refusal } from './refusal';
import type { BattleStatistics, StatisticsTally } from './statistics';

/** The types that one ruleset works with. All but `content` are plain JSON, with no `undefined` in them. */
export interface RulesetTypes {
  id: string;
  /** A set-up as a client writes it. */
  setupRequest: unknown;
  /** The same set-up, checked and compact, as `BattleStarted` pins it. */
  setup: BattleSetup;
  definitions: Definitions;
  content: unknown;
  state: BattleState;
  command: Command;
  event: DomainEvent;
}

/** One command being played out, on a working copy of the state that the caller owns. */
export interface Resolution<T extends RulesetTypes = RulesetTypes> {
  /** Read it, never write it. It already reflects every event emitted so far. */
  readonly state: T['state'];
  /**
   * In a battle with secrets, the state of the team that the command acts for. A command is refused by this alone, and
   * then played on `state`.
   */
  readonly known?: T['state'];
  readonly content: T['content'];
  readonly dice: Dice;
  /** @internal Nothing will be stored, so a ruleset may spare itself checks that guard the log. */
  readonly isRehearsal?: boolean;
  /** Records an event and applies it to `state` through `evolve`. */
  emit(event: T['event'] | EndingEvent): void;
}

/** The set-up, as `show` is asked about it. Of a part, only `setup` counts. */
export interface StartingEvent<Setup> {
  readonly type: 'BattleStarted';
  readonly data: { readonly setup: Setup };
}

export interface LegalActions<Action extends Command = Command> {
  /** Commands that `decide` accepts as they are. */
  readonly actions: readonly Action[];
  /** Where `actions` holds only a choice of many cells or points, the full sets. */
  readonly targets?: object;
}

/** A union whose members are told apart by a literal `type`. */
export type TaggedUnion<Member> = z.ZodType<Member> & { readonly options: readonly z.ZodObject[] };

export function typeOfOption({ shape }: z.ZodObject): string {
  return (shape.type as z.ZodLiteral<string>).value;
}

/** The shapes that cross the wire. They check requests and recorded commands, and become the OpenAPI document. */
export interface RulesetSchemas<T extends RulesetTypes> {
  readonly setupRequest: z.ZodType<T['setupRequest']>;
  readonly setup: z.ZodType<T['setup']>;
  /** Strict objects, `concede` among them. */
  readonly command: TaggedUnion<T['command']>;
  readonly event: TaggedUnion<T['event']>;
  readonly state: z.ZodType<T['state']>;
  readonly targets: z.ZodType;
  readonly examination: z.ZodType;
  readonly statistics: z.ZodType<BattleStatistics>;
  /** Of what `odds` gives. */
  readonly odds?: z.ZodType;
}

/** A ready-made set-up. */
export interface Scenario<Setup = object> {
  readonly id: string;
  readonly name: string;
  readonly description?: string;
  /** The id of the rulebook that it is played by, unless other content is asked for. */
  readonly rulebook?: string;
  readonly setup: Setup;
}

/** Other content for the same rules, chosen by name. A battle pins its hash, as with any content, and not its name. */
export interface Rulebook {
  /** Lower-case letters, digits, `.`, `-` and `_`, since it also names a folder. */
  readonly id: string;
  readonly name: string;
  readonly description?: string;
  /** Files by name, each as its JSON or its text. None of the game's default content lies under them. */
  readonly content: Readonly<Record<string, object | string>>;
}

/** What a game brings beside its rules. */
export interface ShippedWith {
  /** Content files by name, each as its JSON or its text. A folder of the operator's is laid over them. */
  readonly content?: Readonly<Record<string, object | string>>;
  readonly scenarios?: readonly Scenario[];
  readonly rulebooks?: readonly Rulebook[];
}

/** Odds that are asked for outside any battle. */
export interface MatchUp<Content = unknown> {
  /** A strict object, whose `ruleset` is the ruleset's id. */
  readonly question: z.ZodObject;
  odds(question: object, content: Content): object | Refusal;
  /** The odds of many pairs at once, for a route of the game's own, which checks the question. */
  table?(question: object, content: Content): object | Refusal;
}

/** A game, as plain functions. Live play, replay, verification, forks and simulation all run these. */
export interface Ruleset<T extends RulesetTypes = RulesetTypes> extends ShippedWith {
  readonly id: T['id'];
  /** Raised by any released change that alters an outcome. */
  readonly rulesVersion: number;
  readonly schemas: RulesetSchemas<T>;
  readonly contentFormat: ContentFormat<T['definitions'], T['content']>;
  /** Every code that `prepare` and `decide` refuse with, and what it means. Conformance holds them to it. */
  readonly refusals?: Readonly<Record<string, string>>;
  /** The types of command that only the operator may send. They wait for nobody's turn. */
  readonly operatorCommands?: readonly string[];
  /** @internal Any text that changes when the state's form does, for a state whose schema leaves that open. Snapshots are keyed to it. */
  readonly stateFormat?: string;

  /** Checks a set-up against the content and fills in what it omits. Everything that can be refused is, here. */
  prepare(request: T['setupRequest'], content: T['content']): T['setup'] | Refusal;
  /** The state just after `BattleStarted`. It shares nothing that `evolve` writes to with `setup`. */
  initialState(setup: T['setup']): T['state'];
  /** Emits the opening events, up to the first decision. */
  start(resolution: Resolution<T>, setup: T['setup']): void;
  /**
   * Emits what a command causes, or refuses it before the first roll or event: a later refusal would be a free
   * reroll. A command that changes nothing is refused. No die is rolled after `BattleEnded`, which reveals the seed.
   */
  decide(resolution: Resolution<T>, command: T['command']): Refusal | undefined;
  /** Emits what becomes of unfinished business when `abort` closes the battle, which has ended by then. */
  abandon?(resolution: Resolution<T>): void;
  /**
   * Applies one event in place, with no dice, content or rule. It never keeps a part of the event that a later
   * event would write to, and throws on an unknown type. For an ending, the kernel has set the shared fields already.
   */
  evolve(state: T['state'], event: T['event'] | EndingEvent): void;

  /**
   * What an audience is shown of an event, given the whole state just after it. An audience's state is the fold of what it
   * was shown, so a part has to fit the event's schema, and the fields of `BattleState` have to come out the same for all.
   */
  show?(event: T['event'] | StartingEvent<T['setup']>, audience: Audience, state: T['state']): Shown;
  /** For a game that has secrets only in some battles. By default it has them if it has `show`. */
  hasSecrets?(setup: T['setup']): boolean;

  /**
   * What the teams may do now. Empty only when the battle is closed. With `teamId`, the state is that team's, and only its
   * own commands are wanted.
   */
  actions(state: T['state'], content: T['content'], teamId?: string): LegalActions<T['command']>;
  /**
   * A legal command for a team that owes a decision, from that team's state. `random` is a stream of its own, never the
   * battle's dice. `played` counts the commands that the bot has already given in this turn.
   */
  bot(state: T['state'], content: T['content'], random: Dice, played?: number, teamId?: string): T['command'];
  /** @internal Takes the place of a slow `bot` in conformance, which needs fights to end and not to be played well. */
  quickBot?(
    state: T['state'],
    content: T['content'],
    random: Dice,
    played?: number,
    teamId?: string,
  ): T['command'];
  /** The team that a command acts for, so that a seat can be held to its own. That is never a secret. */
  teamOf(state: T['state'], command: T['command']): string | undefined;

  /** One line of prose with every roll and modifier, given the state just after the event. */
  describe(state: T['state'], content: T['content'], event: T['event']): string;
  /** The combatant or unit that an event is the doing of. */
  actorOf(event: T['event']): string | undefined;
  /** All that a player may learn of one combatant or unit. */
  examine(state: T['state'], content: T['content'], id: string): object | undefined;
  statistics(): StatisticsTally<T['state'], T['event']>;
  /** Tells the balance report what an event adds to it, given the state just after it. By default events are counted by type. */
  count?(counter: Counter, event: T['event'], state: T['state'], content: T['content']): void;
  /**
   * Tells the dice report of the dice that an event records. Each die has to be told of once, and whatever it showed.
   * Without this, an ended battle is played again and every die that it rolls is counted.
   */
  diceIn?(event: T['event'], listener: DieListener): void;
  /** What the battle's combatants have that is not played as it is written. A simulation's report names these. */
  gaps?(state: T['state'], content: T['content']): Gap[];
  /** @internal The stored character that a combatant is, if it is one. */
  characterOf?(state: T['state'], combatantId: string): string | undefined;
  /** The chances of what a command would do, over every way that the dice could fall. */
  odds?(state: T['state'], content: T['content'], command: T['command']): object | Refusal;
  /** @internal For the wargame's routes. */
  readonly matchUp?: MatchUp<T['content']>;
}
