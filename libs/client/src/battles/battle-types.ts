import type { Envelope, Game, LifecycleEvent, Receipt, TypesOf } from '@skald/engine/rules';
import type { IdOf, NamedRuleset, RulesetId, Rulesets, ShippedIn, TypesFor } from '../rulesets';

/** A shipped game's state. Any game's is `TypesFor<typeof duel>['state']`. */
export type State<R extends RulesetId = RulesetId> = Rulesets[R]['state'];
export type Action<R extends NamedRuleset = RulesetId> = TypesFor<R>['command'];
export type Command<R extends NamedRuleset = RulesetId> =
  Action<R> | { readonly type: 'auto'; readonly teamId?: string } | { readonly type: 'abort' };
/** An event in its envelope. Narrow it by `type`, and pass over types that you do not know. */
export type BattleEvent<R extends NamedRuleset = RulesetId> = Envelope<TypesFor<R>['event'] | LifecycleEvent>;

type ShippedSetup<R extends RulesetId> = {
  [Id in R]: { readonly ruleset: Id; readonly setup: Rulesets[Id]['setup'] };
}[R];
type OwnSetup<Own> = Own extends Game
  ? { readonly ruleset: Own | NoInfer<TypesOf<Own>['id']>; readonly setup: TypesOf<Own>['setupRequest'] }
  : never;

/** Names a fight: a ready-made one, or a set-up. */
export type Encounter<R extends NamedRuleset = RulesetId> = {
  readonly contentHash?: string;
  /** In place of `contentHash`. */
  readonly rulebook?: string;
  /** The newest by default. */
  readonly rulesVersion?: number;
} & ({ readonly scenario: string; readonly ruleset?: R } | ShippedSetup<ShippedIn<R>> | OwnSetup<R & object>);

export type NewBattle<R extends NamedRuleset = RulesetId> = Encounter<R> & {
  readonly ruleset?: R | NoInfer<IdOf<R>>;
  /** Makes it a practice battle, which is repeatable and awards nothing. */
  readonly seed?: string;
  readonly turnTimeoutSeconds?: number;
  /** The battle closes this long after its end, and loot that is still lying there is lost. */
  readonly lootTimeoutSeconds?: number;
  readonly metadata?: Readonly<Record<string, string>>;
};

export interface CreatedBattle<R extends NamedRuleset = RulesetId> {
  readonly battleId: string;
  readonly version: number;
  readonly practice: boolean;
  readonly botsPending: boolean;
  /** The token of each team that a client controls. */
  readonly seats: Readonly<Record<string, string>>;
  readonly spectatorToken: string;
  readonly state: TypesFor<R>['state'];
}

/** Work that the server owes a battle, and cannot do. */
export interface Stall {
  /** A `turn` is a bot's or the timer's. */
  readonly work: 'turn' | 'rewards';
  /** As a request that failed in the same way would get. */
  readonly code: string;
  readonly detail: string;
  readonly since: string;
  readonly failures: number;
  readonly retryAt: string;
}

/** An alias, which a caller's declarations can spell out. They could not name an interface that is not exported. */
type ViewOf<Id, Held> = Readonly<{
  battleId: string;
  ruleset: Id;
  rulesVersion: number;
  practice: boolean;
  metadata: Readonly<Record<string, string>>;
  contentHash: string;
  fork: { readonly parentId: string; readonly parentVersion: number } | null;
  version: number;
  hash: string;
  /** In a battle with secrets, whose `state` this is: a team's id, `spectators` or `all`. */
  view?: string;
  /** The teams that owe a decision. */
  waitingFor: readonly string[];
  /** The seat's own, or else the soonest. */
  turnDeadline: string | null;
  /** Each waiting team's, in a turn that several teams have a part in. */
  deadlines?: Readonly<Record<string, string>>;
  lootDeadline: string | null;
  stalled?: Stall;
  state: Held;
}>;
type ShippedView<R extends RulesetId> = { [Id in R]: ViewOf<Id, State<Id>> }[R];
type OwnView<Own> = Own extends Game ? ViewOf<TypesOf<Own>['id'], TypesOf<Own>['state']> : never;

/** Narrow it by `ruleset`. */
export type BattleView<R extends NamedRuleset = RulesetId> = ShippedView<ShippedIn<R>> | OwnView<R & object>;

export interface Answer<R extends NamedRuleset = RulesetId> {
  readonly version: number;
  readonly hash: string;
  /** Bots are still playing, in the background. */
  readonly botsPending: boolean;
  readonly events: readonly BattleEvent<R>[];
}

export interface Actions<R extends NamedRuleset = RulesetId> {
  /** The version that they are legal at. */
  readonly version: number;
  readonly actions: readonly Action<R>[];
  readonly targets?: TypesFor<R>['targets'];
}

export interface LogLine {
  readonly version: number;
  readonly text: string;
}

export interface BattleSummary {
  readonly battleId: string;
  readonly ruleset: string;
  readonly status: 'active' | 'ended';
  readonly winner?: string | null;
  /** Where teams have allies: all who have won, of whom `winner` is the first. */
  readonly winners?: readonly string[];
  readonly closed: boolean;
  readonly version: number;
  readonly createdAt: string;
  readonly closedAt?: string;
  readonly contentHash: string;
  readonly origin: 'created' | 'forked' | 'imported';
  readonly practice: boolean;
  readonly teams: readonly string[];
  readonly characterIds: readonly string[];
  readonly metadata: Readonly<Record<string, string>>;
  readonly stalled?: Stall;
}

export interface BattleFilter<Id extends string = RulesetId> {
  /** The start of its id, part of its `metadata.title` in either case, or a whole value of its metadata. */
  readonly search?: string;
  readonly status?: 'active' | 'ended';
  readonly closed?: boolean;
  readonly stalled?: boolean;
  readonly practice?: boolean;
  readonly ruleset?: Id;
  readonly contentHash?: string;
  /** In place of `contentHash`: the one that this rulebook has now. */
  readonly rulebook?: string;
  /** A fork has its parent's metadata and characters, and `created` leaves it out. */
  readonly origin?: BattleSummary['origin'];
  readonly characterId?: string;
  readonly metadata?: Readonly<Record<string, string>>;
  readonly from?: Date | string;
  readonly to?: Date | string;
  /** The size of a page. */
  readonly limit?: number;
}

export interface EventFilter<Type extends string> {
  readonly after?: number;
  readonly type?: Type | readonly Type[];
  readonly actorId?: string;
  readonly round?: number;
  /** The size of a page. */
  readonly limit?: number;
}

export interface VerificationCheck {
  name: 'chain' | 'content' | 'seed' | 're-execution' | 'signatures' | 'receipt' | 'seen' | 'store';
  status: 'passed' | 'failed' | 'skipped';
  detail: string;
  version?: number;
}

export interface Verification {
  ok: boolean;
  checks: VerificationCheck[];
  /** A trusted key vouches for the log up to its last event. */
  signerChecked: boolean;
  /** In a fork, how many of the first events are its parent's. Their rolls were not checked. */
  inheritedEvents?: number;
  firstBadVersion?: number;
  reason?: string;
}

export interface BattleEvidence extends Pick<BattleExport, 'format' | 'formatVersion'> {
  /** It has no definitions when the store has lost them. */
  readonly content: {
    readonly ruleset: string;
    readonly formatVersion: number;
    readonly definitions: Readonly<Record<string, readonly object[]>>;
  };
  /** A stored text that is no longer a JSON object is given as a string. */
  readonly events: readonly unknown[];
}

export interface BattleExport<R extends NamedRuleset = RulesetId> {
  readonly format: 'skald-battle';
  /** 2 for a battle with secrets. */
  readonly formatVersion: 1 | 2;
  /** Present when it holds only what this team, or `spectators`, was shown. */
  readonly view?: string;
  readonly content: {
    readonly ruleset: IdOf<R>;
    readonly formatVersion: number;
    readonly definitions: TypesFor<R>['definitions'];
  };
  readonly events: readonly BattleEvent<R>[];
  readonly receipt?: Receipt;
}

export interface SigningKey {
  /** The public key itself, in hex. */
  readonly keyId: string;
  readonly alg: 'Ed25519';
  readonly pem: string;
  readonly current: boolean;
}

/** All that is kept of it. */
export interface ErasedBattle {
  readonly battleId: string;
  /** Of its last event. */
  readonly hash: string;
  readonly erasedAt: string;
}
