import type {
  Action,
  Actions,
  BattleClient,
  BattleEvent,
  Point,
  RulesetId,
  Rulesets,
  State,
} from '@skald/client';
import type { Ruleset } from '@skald/engine/rules';
import type { ComponentType } from 'react';
import type { Cue } from '../board/cues';
import type { Recordable } from '../replay/recording';
import type { NameOf } from './names';

/** A combatant or a unit, as the parts of the page that know no ruleset see it. */
export interface Fighter {
  readonly id: string;
  readonly teamId: string;
  /** As the log has it. No other fighter shares it. */
  readonly name: string;
  readonly health: number;
  readonly maxHealth: number;
  readonly isActive: boolean;
  /** Why it no longer fights, such as `defeated`. */
  readonly fate: string | undefined;
}

/** A fighter who is out of the sight of the view on show. */
export interface UnseenFighter extends Pick<Fighter, 'id' | 'teamId' | 'name' | 'isActive' | 'fate'> {
  /** When and where it was last seen, if ever. */
  readonly lastSeen: string | undefined;
}

/** One form of a choice, such as a direction. */
export interface Option<R extends RulesetId> {
  /** An option that the player has picked stays picked for each choice that has one of this label. */
  readonly label: string;
  readonly command: Action<R>;
  /** In degrees clockwise from the top of the board, for an option that is drawn as an arrow. */
  readonly bearing?: number;
}

/** One way to carry an order out. */
export interface Choice<R extends RulesetId> {
  readonly label: string;
  readonly command: Action<R>;
  readonly targetId?: string | undefined;
  readonly at?: Point | undefined;
  /** One of these is sent in place of `command`: `usual`, until the player picks another. */
  readonly options?: Readonly<{ label: string; all: readonly Option<R>[]; usual: Option<R> }> | undefined;
}

/** How an order is pointed at any place on the board, with a pointer or with the arrow keys. */
export interface FreeAim<R extends RulesetId> {
  /** The choice at a point, or why the rules allow none there. */
  readonly choiceAt: (point: Point) => Choice<R> | string;
  /** The arrow keys move a cursor from `start`, between (0, 0) and `limit`. With Shift they take `fineStep`. */
  readonly cursor: Readonly<{ start: Point; limit: Point; step: number; fineStep?: number }>;
}

/** A button of the play panel: legal commands that differ only in where they are aimed. */
export interface Order<R extends RulesetId> {
  readonly label: string;
  /** Whose order it is, when the team can pick who acts. */
  readonly actorId?: string | undefined;
  readonly choices: readonly Choice<R>[];
  /** The one of them that is chosen at first. Without it that is the first, unless it is a place. */
  readonly suggested?: Choice<R> | undefined;
  /** `instant` is sent at a click, `attack` shows its odds first, and `final` cannot be undone. */
  readonly kind: 'instant' | 'aimed' | 'attack' | 'final';
  /** Shown on its button, such as `4 mana`. */
  readonly cost?: string | undefined;
  /** Shown while it is aimed: short facts such as `Range 6`, and what it does. */
  readonly facts?: readonly string[] | undefined;
  readonly text?: string | undefined;
  /** Why it cannot be given now. It then has no choices, and pressing it only shows its facts and this. */
  readonly unavailable?: string | undefined;
  readonly freeAim?: FreeAim<R> | undefined;
}

/** The order being aimed. */
export interface Aim<R extends RulesetId> {
  readonly order: Order<R>;
  readonly choice: Choice<R> | undefined;
  readonly option: Option<R> | undefined;
  /** What Confirm would send. */
  readonly command: Action<R> | undefined;
  /** Where a free aim points, whether or not there is a choice there. */
  readonly cursor: Point | undefined;
  /** Why there is none. */
  readonly refusal: string | undefined;
  readonly choose: (choice: Choice<R>) => void;
  readonly chooseOption: (option: Option<R>) => void;
  readonly pointAt: (point: Point) => void;
}

/** A command that has yet to be confirmed. */
export interface PreviewProps<R extends RulesetId> {
  readonly state: State<R>;
  readonly command: Action<R>;
}

export interface BoardProps<R extends RulesetId> {
  readonly state: State<R>;
  /** The events of the turn on show, whose moves and blows are drawn. */
  readonly turn: readonly BattleEvent<R>[];
  /** The state at the first of those events. */
  readonly opening: State<R>;
  /** How many times faster than usual the last of them is played. Undefined when nothing is to move. */
  readonly pace: number | undefined;
  readonly selectedId: string | undefined;
  readonly onSelect: (fighterId: string) => void;
  /** Whose orders are on offer, when the team can pick who acts. */
  readonly actorId: string | undefined;
  readonly aim: Aim<R> | undefined;
}

/** How a battle came out, beyond who won. */
export interface Result {
  /** Undefined for a reason that is not the game's own. */
  readonly why: string | undefined;
  /** What the score counts. */
  readonly counted: string;
  readonly scoreOf: (teamId: string) => number;
}

/** All that the viewer knows of one ruleset. */
export interface Game<R extends RulesetId> extends Recordable<R> {
  readonly versions: readonly Ruleset[];
  readonly fightersOf: (state: State<R>) => Fighter[];
  /** For a game with fog of war: those whom `fightersOf` leaves out. */
  readonly unseenOf?: (state: State<R>) => UnseenFighter[];
  /** What a fighter's strength is counted in. */
  readonly healthWord: string;
  readonly captionOf: (state: State<R>) => string;
  readonly cuesOf: (event: BattleEvent<R>, nameOf: NameOf) => Cue[];
  readonly resultOf: (state: State<R>, reason: string) => Result;
  readonly sourceName: (source: string, nameOf: NameOf) => string;
  /** A hook, so that a game can read its content. It gives the same list until its arguments change. */
  readonly useOrders: (state: State<R>, legal: Actions<R> | undefined) => readonly Order<R>[] | undefined;
  /** What the actor has left to spend, shown above its orders. */
  readonly Means?: ComponentType<{ readonly state: State<R>; readonly actorId: string | undefined }>;
  /** What the rules say that a command would do, short of its odds. */
  readonly Preview?: ComponentType<PreviewProps<R>>;
  readonly Board: ComponentType<BoardProps<R>>;
  readonly FighterNotes: ComponentType<{ readonly state: State<R>; readonly id: string }>;
  readonly TeamNotes: ComponentType<{ readonly state: State<R>; readonly teamId: string }>;
  readonly Sheet: ComponentType<{ readonly examined: Rulesets[R]['examination'] }>;
  readonly Odds: ComponentType<PreviewProps<R> & { readonly odds: Rulesets[R]['odds'] }>;
}

/** A battle at the version on show. */
export interface Moment<R extends RulesetId> {
  readonly battle: BattleClient<R>;
  readonly game: Game<R>;
  readonly state: State<R>;
  readonly version: number;
}
