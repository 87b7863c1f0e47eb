import type { BattleStatistics, EndingEvent, Game, RulesetTypes, TypesOf } from '@skald/engine/rules';
import type {
  TacticsCommand,
  TacticsDefinitions,
  TacticsEvent,
  TacticsExamination,
  TacticsOdds,
  TacticsRefusalCode,
  TacticsSetupRequest,
  TacticsState,
  TacticsStatistics,
  TacticsTargets,
} from '@skald/tactics';
import type {
  MatchupsRequest,
  WargameCommand,
  WargameDefinitions,
  WargameEvent,
  WargameExamination,
  WargameOdds,
  WargameOddsRequest,
  WargameRefusalCode,
  WargameSetupRequest,
  WargameState,
  WargameTargets,
} from '@skald/wargame';

export type { Cell, Combatant, NamedZone, UnseenCombatant, Zone } from '@skald/tactics';
export type { Gap, Receipt } from '@skald/engine/rules';
export type {
  Army,
  ImportedArmy,
  Matchup as MatchupCell,
  Matchups,
  Point,
  Terrain,
  Unit,
} from '@skald/wargame';

/** What each ruleset sends and takes. These are the rules' own types, so they cannot drift from the server. */
export interface Rulesets {
  tactics: {
    setup: TacticsSetupRequest;
    state: TacticsState;
    command: TacticsCommand;
    event: TacticsEvent;
    targets: TacticsTargets;
    examination: TacticsExamination;
    statistics: TacticsStatistics;
    odds: TacticsOdds;
    definitions: TacticsDefinitions;
  };
  wargame: {
    setup: WargameSetupRequest;
    state: WargameState;
    command: WargameCommand;
    event: WargameEvent;
    targets: WargameTargets;
    examination: WargameExamination;
    statistics: BattleStatistics;
    odds: WargameOdds;
    definitions: WargameDefinitions;
  };
}

export type RulesetId = keyof Rulesets;

/** A shipped ruleset by its id, or any game by the object that its module exports. */
export type NamedRuleset = RulesetId | Game;

/** The same table, for a game that is given. */
export interface GameTypes<T extends RulesetTypes> {
  setup: T['setupRequest'];
  state: T['state'];
  command: T['command'];
  event: T['event'];
  targets: object;
  examination: object;
  statistics: BattleStatistics;
  /** As `defineRuleset` gives them. */
  odds: { outcomes: { chance: number; events: (T['event'] | EndingEvent)[] }[] };
  definitions: T['definitions'];
}

export type TypesFor<R extends NamedRuleset> = R extends RulesetId ? Rulesets[R] : GameTypes<TypesOf<R>>;
/**
 * The shipped ids in `R`. In a caller's function of `R extends RulesetId` this must be `R` itself. The compiler leaves
 * `Extract` undecided there, but knows that `R & object` is `never`.
 */
export type ShippedIn<R extends NamedRuleset> = R & object extends never
  ? R & RulesetId
  : Extract<R, RulesetId>;
export type IdOf<R extends NamedRuleset> = ShippedIn<R> | TypesOf<R & object>['id'];

/** Other content for a ruleset, which a request may name by its id. */
export interface ListedRulebook {
  readonly id: string;
  readonly name: string;
  readonly description: string;
  /** What a battle that names it now pins. */
  readonly contentHash: string;
}

/** Names content by its hash or by its rulebook, not by both. With neither, it is the current. */
export interface ContentChoice {
  readonly contentHash?: string;
  readonly rulebook?: string;
}

export interface LoadedRuleset {
  readonly id: string;
  /** Oldest first. */
  readonly rulesVersions: readonly number[];
  readonly rulebooks: readonly ListedRulebook[];
  /** What its content is made of: each kind, the field that tells its entries apart, and the files that may hold it. */
  readonly contentKinds: readonly {
    readonly name: string;
    readonly idField: string;
    /** Set if files hold it as a map from each id to the value of this field. */
    readonly mapValueField?: string;
    readonly files: readonly string[];
  }[];
}

export type RefusalCode = TacticsRefusalCode | WargameRefusalCode;
/** One unit attacking another, outside any battle. */
export type MatchUp = Omit<WargameOddsRequest, 'ruleset'> & ContentChoice;
/** Two army lists, each as text or as JSON. */
export type MatchupsQuestion = MatchupsRequest & ContentChoice;
