import type { z } from 'zod';
import type { BattleState, Controller, Counter, Dice, Refusal, Scenario, Shown } from '../rules';

// The types of `defineRuleset`. `Own` is the state that a game adds, and the other parameters are tables of zod shapes.

type Shape = Readonly<Record<string, z.ZodType>>;
// eslint-disable-next-line @typescript-eslint/no-empty-object-type -- It is joined with other types, and adds nothing.
export type Empty = {};
type Output<Fields> = Fields extends Shape ? z.core.$InferObjectOutput<Fields, Empty> : never;
type Input<Fields> = Fields extends Shape ? z.core.$InferObjectInput<Fields, Empty> : never;
/** Zod makes an object with no fields one that can have none, which nothing could then be joined with. */
type Parsed<Fields> = keyof Fields extends never ? Empty : Output<Fields>;
type Written<Fields> = keyof Fields extends never ? Empty : Input<Fields>;

export interface Team {
  readonly id: string;
  readonly controller: Controller;
}

/** A game's own state, beside the fields that Skald keeps. */
export type State<Own> = Own &
  Readonly<BattleState> & { readonly teams: readonly (Team & { readonly isOut: boolean })[] };

type SetupOf<Setup, TeamSetup> = Parsed<Setup> & { readonly teams: readonly (Team & Parsed<TeamSetup>)[] };

type SetupRequestOf<Setup, TeamSetup> = Written<Setup> & {
  readonly teams?: readonly ({
    readonly id: string;
    readonly controller?: Controller;
  } & Written<TeamSetup>)[];
};

type EntryOf<Fields> = { readonly id: string } & Parsed<Fields>;
type ContentOf<Kinds> = { readonly [Kind in keyof Kinds]: ReadonlyMap<string, EntryOf<Kinds[Kind]>> };

type CommandOf<Commands> = {
  [Type in keyof Commands & string]: { readonly type: Type; readonly teamId?: string } & Written<
    Commands[Type]
  >;
}[keyof Commands & string];

type EventOf<Events> = {
  [Type in keyof Events & string]: { readonly type: Type; readonly data: Parsed<Events[Type]> };
}[keyof Events & string];

/** The events that Skald adds to a game's own. */
export type TurnEvent =
  | { readonly type: 'TurnStarted'; readonly data: { readonly teamId: string; readonly round: number } }
  | {
      readonly type: 'SharedTurnStarted';
      readonly data: { readonly teamIds: string[]; readonly round: number };
    }
  | { readonly type: 'TeamsAsked'; readonly data: { readonly teamIds: string[] } }
  | {
      readonly type: 'TeamConceded' | 'TeamEliminated' | 'TeamDecided' | 'TurnResumed';
      readonly data: { readonly teamId: string };
    };

/** What a rule may look at. */
export interface SituationOf<Own, Kinds> {
  /** Read it, never write it. It already reflects every event emitted so far. */
  readonly state: State<Own>;
  readonly content: ContentOf<Kinds>;
  /** The team that is acting. */
  readonly teamId: string;
}

/** What a rule may do. */
export interface PlayOf<Own, Events, Kinds> extends SituationOf<Own, Kinds> {
  readonly dice: Dice;
  /** Records an event, and applies it to `state` through its `evolve`. */
  readonly emit: <Type extends keyof Events & string>(type: Type, data: Written<Events[Type]>) => void;
  /**
   * Starts a team's turn, or given a list, a turn in which those teams decide at once. It passes over any that is out. By
   * default it is the next team's turn, or after a shared turn another for all.
   */
  readonly waitFor: (teams?: string | readonly string[]) => void;
  /** Waits for replies in the middle of a turn, beside any team that is waited for already. Once each team is `done`, the turn goes on. */
  readonly ask: (teams: string | readonly string[]) => void;
  /** In a shared turn or a reply: the acting team owes nothing more. */
  readonly done: () => void;
  /** Takes a team out of the turn order. The last that is left wins. */
  readonly eliminate: (teamId: string) => void;
  /** Ends the battle: with no winner, in a draw. Nothing may be rolled or emitted after it. */
  readonly end: (outcome?: { readonly winner?: string | null; readonly reason?: string }) => void;
}

/** A refusal, or nothing. It allows `isTaken && refuse(…)`. */
type Verdict = Refusal | false | null | undefined | '' | 0;

export type EventTable<Own, Events, Kinds> = {
  readonly [Type in keyof Events]: {
    readonly data: Events[Type];
    /** The only place where the state changes. It has no dice and no content. */
    readonly evolve?: (state: State<Own>, data: Parsed<Events[Type]>) => unknown;
    /** One line of prose, given the state just after the event. */
    readonly describe?: (data: Parsed<Events[Type]>, state: State<Own>, content: ContentOf<Kinds>) => string;
  };
};

export type CommandTable<Own, Events, Commands, Kinds> = {
  readonly [Type in keyof Commands]: {
    readonly body: Commands[Type];
    /** Refuses a command that is not legal. Without it, only what `actions` lists is. */
    readonly check?: (situation: SituationOf<Own, Kinds>, body: Parsed<Commands[Type]>) => Verdict;
    /** Plays a legal command. The turn goes on until a rule calls `waitFor` or `end`. */
    readonly decide: (play: PlayOf<Own, Events, Kinds>, body: Parsed<Commands[Type]>) => unknown;
  };
};

export interface Definition<Id, Own, Events, Commands, Setup, TeamSetup, Kinds> {
  /** Lower-case letters, digits and hyphens. */
  readonly id: Id;
  /** Raise it for any change that alters an outcome, and keep the old version beside it in a plugin. 1 by default. */
  readonly rulesVersion?: number;
  /** The teams of a set-up that names none, or how many a set-up may name. `['red', 'blue']` by default. */
  readonly teams?: readonly string[] | { readonly min: number; readonly max: number };
  /** The fields of a set-up, beside `teams`. */
  readonly setup?: Setup;
  /** The fields of each team of a set-up, beside `id` and `controller`. */
  readonly teamSetup?: TeamSetup;
  /** Tables that designers can change without touching the rules. Each entry has an `id` beside its `fields`. */
  readonly content?: {
    readonly [Kind in keyof Kinds]: {
      readonly fields: Kinds[Kind];
      readonly entries: readonly NoInfer<{ readonly id: string } & Written<Kinds[Kind]>>[];
    };
  };
  /** The state before any event. Plain JSON. */
  readonly state: (setup: SetupOf<Setup, TeamSetup>) => Own;
  readonly events: EventTable<Own, Events, Kinds>;
  readonly commands: CommandTable<Own, Events, Commands, Kinds>;
  /**
   * Gives the game secrets. It says what a team, or `spectators`, is shown of an event: `'whole'`, `'concealed'`, or a part
   * of its data. `state` is the whole truth just after it. `check`, `actions` and `bot` then get only a team's own state.
   */
  readonly show?: (
    event: NoInfer<
      | EventOf<Events>
      | { readonly type: 'BattleStarted'; readonly data: { readonly setup: SetupOf<Setup, TeamSetup> } }
    >,
    audience: string,
    state: State<Own>,
  ) => Shown;
  /** The commands that a team might send in its turn. Those that their `check` refuses are left out. */
  readonly actions: (
    state: State<Own>,
    teamId: string,
    content: ContentOf<Kinds>,
  ) => readonly NoInfer<CommandOf<Commands>>[];

  /** Refuses a set-up that has the right shape and still cannot be played. */
  readonly checkSetup?: (setup: SetupOf<Setup, TeamSetup>, content: ContentOf<Kinds>) => Verdict;
  /** The opening events, such as a shuffle. Unless it calls `waitFor`, the first team begins. */
  readonly start?: (play: PlayOf<Own, Events, Kinds>, setup: SetupOf<Setup, TeamSetup>) => unknown;
  /** What happens as each turn starts, such as a draw. */
  readonly startTurn?: (play: PlayOf<Own, Events, Kinds>) => unknown;
  /** What happens when the last team of a shared turn, or of those asked, is `done` or out, such as a showdown. */
  readonly allDecided?: (play: PlayOf<Own, Events, Kinds>) => unknown;
  /** What follows when a team has conceded, and so is out; or `false` for a game that cannot be conceded. */
  readonly concede?: false | ((play: PlayOf<Own, Events, Kinds>) => unknown);
  /** Chooses one of `actions`. By default a search does, with this many playouts for each command; with secrets, chance does. */
  readonly bot?:
    | { readonly playouts: number }
    | ((
        situation: SituationOf<Own, Kinds> & {
          readonly actions: readonly NoInfer<CommandOf<Commands>>[];
          readonly random: Dice;
        },
      ) => NoInfer<CommandOf<Commands>>);
  /** All that a player may learn of the thing with this id. By default only teams have ids. */
  readonly examine?: (state: State<Own>, id: string, content: ContentOf<Kinds>) => object | undefined;
  /** Figures for statistics, by group and then by name. A simulation rounds each to a whole number. */
  readonly statistics?: (state: State<Own>) => Record<string, Record<string, number>>;
  /** Tells the balance report what an event adds to it, such as a card's use. By default events are counted by type. */
  readonly count?: (counter: Counter, event: NoInfer<EventOf<Events>>, state: State<Own>) => unknown;
  /** By default there is one, with the ruleset's id and every default. */
  readonly scenarios?: readonly Scenario<NoInfer<SetupRequestOf<Setup, TeamSetup>>>[];
}

/** One way that a command can turn out. */
export interface Outcome<Event = { readonly type: string; readonly data: object }> {
  readonly chance: number;
  readonly events: readonly Event[];
}

export interface DefinedTypes<Id extends string, Own, Events, Commands, Setup, TeamSetup, Kinds> {
  id: Id;
  setupRequest: SetupRequestOf<Setup, TeamSetup>;
  setup: SetupOf<Setup, TeamSetup>;
  definitions: { readonly [Kind in keyof Kinds]: readonly EntryOf<Kinds[Kind]>[] };
  content: ContentOf<Kinds>;
  state: State<Own>;
  command: CommandOf<Commands> | { readonly type: 'concede'; readonly teamId?: string };
  event: EventOf<Events> | TurnEvent;
}

/** A definition as Skald itself sees it, knowing nothing of the game. */
type Shapes = Record<string, Shape>;
export type AnyDefinition = Definition<string, Empty, Shapes, Shapes, Shape, Shape, Shapes>;
export type AnyTypes = DefinedTypes<string, Empty, Shapes, Shapes, Shape, Shape, Shapes>;
export type AnyPlay = PlayOf<Empty, Shapes, Shapes>;
