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
import type { ComponentType } from 'react';
import type { Recordable } from '../replay/recording';
import type { NameOf } from './names';

/** A combatant or a unit, as the parts of the page that know no ruleset see it. */
export interface Fighter {
  readonly id: string;
  readonly teamId: string;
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

/** One way to carry an order out. */
export interface Choice<R extends RulesetId> {
  readonly label: string;
  readonly command: Action<R>;
  readonly targetId?: string | undefined;
  readonly at?: Point | undefined;
}

/** A button of the play panel: legal commands that differ only in where they are aimed. */
export interface Order<R extends RulesetId> {
  readonly label: string;
  /** Whose order it is, when the team can pick who acts. */
  readonly actorId?: string | undefined;
  readonly choices: readonly Choice<R>[];
  /** `instant` is sent at a click, `attack` shows its odds first, and `final` cannot be undone. */
  readonly kind: 'instant' | 'aimed' | 'attack' | 'final';
  /** For an order that takes any point of the board within a reach or an area. */
  readonly freeAim?: {
    readonly choiceAt: (point: Point) => Choice<R>;
    readonly reach?: { readonly from: Point; readonly radius: number };
    readonly area?: Point & { readonly width: number; readonly height: number };
  };
}

export interface Aim<R extends RulesetId> {
  readonly order: Order<R>;
  readonly choice: Choice<R> | undefined;
  readonly choose: (choice: Choice<R>) => void;
}

export interface BoardProps<R extends RulesetId> {
  readonly state: State<R>;
  /** The events of the turn on show, whose moves and blows are drawn. */
  readonly turn: readonly BattleEvent<R>[];
  /** The state at the first of those events. */
  readonly opening: State<R>;
  readonly selectedId: string | undefined;
  readonly onSelect: (fighterId: string) => void;
  readonly aim: Aim<R> | undefined;
}

/** All that the viewer knows of one ruleset. */
export interface Game<R extends RulesetId> extends Recordable<R> {
  readonly fightersOf: (state: State<R>) => Fighter[];
  /** For a game with fog of war: those whom `fightersOf` leaves out. */
  readonly unseenOf?: (state: State<R>) => UnseenFighter[];
  /** What a fighter's strength is counted in. */
  readonly healthWord: string;
  /** The kinds of content that its parts read, for their names or their rules. */
  readonly contentKinds: readonly (keyof Rulesets[R]['definitions'] & string)[];
  readonly captionOf: (state: State<R>) => string;
  readonly sourceName: (source: string, nameOf: NameOf) => string;
  readonly ordersOf: (state: State<R>, legal: Actions<R>, nameOf: NameOf) => Order<R>[];
  readonly Board: ComponentType<BoardProps<R>>;
  readonly FighterNotes: ComponentType<{ readonly state: State<R>; readonly id: string }>;
  readonly TeamNotes: ComponentType<{ readonly state: State<R>; readonly teamId: string }>;
  readonly Sheet: ComponentType<{ readonly examined: Rulesets[R]['examination'] }>;
  readonly Odds: ComponentType<{ readonly state: State<R>; readonly odds: Rulesets[R]['odds'] }>;
}

/** A battle at the version on show. */
export interface Position<R extends RulesetId> {
  readonly battle: BattleClient<R>;
  readonly game: Game<R>;
  readonly state: State<R>;
  readonly version: number;
}
