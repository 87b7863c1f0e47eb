import type { Audience, Battle, BattleState, Envelope, PinnedContent, Ruleset } from '@skald/engine';
import type { StoredEvent } from '@skald/event-store';
import type { JsonText } from '../../requests/json-text';
import type { Claim } from '../../scheduling/fair-queue';
import type { BattleHead } from '../live/live-battles';
import type { LoggedEvent } from '../log/showings';

export interface BattleWithRules {
  readonly battle: Battle;
  readonly ruleset: Ruleset;
  readonly content: PinnedContent;
}

/** It may be given the live battle, so it has to be done with that before it waits for anything. */
export type Read = (seen: BattleWithRules, claim: Claim) => JsonText | Promise<JsonText>;

/** An event, with the state just after it. The next event changes that state in place. */
export interface FoldedEvent {
  readonly stored: LoggedEvent;
  readonly envelope: Envelope;
  readonly state: BattleState;
}

/**
 * One battle, as one caller may read it: where there are secrets, its states and events are those of one audience. All is done in the caller's share of spare time, and stops if it leaves.
 * A `question` holds all that an answer depends on, beside the battle's version and who is reading.
 */
export interface OpenBattle {
  head(): Promise<BattleHead>;
  /** Undefined when the caller is shown everything. */
  audienceAt(head: BattleHead): Audience | undefined;
  rulesOf(head: BattleHead): Ruleset;
  contentOf(head: BattleHead): Promise<PinnedContent>;
  /** Answers from its state, now or at any version. */
  at(version: number | undefined, question: unknown, read: Read): Promise<JsonText>;
  /** Answers from its log up to `head`. `work` is given the battle as all who wait for that answer have it open. */
  upTo(
    head: BattleHead,
    question: unknown,
    work: (battle: OpenBattle) => Promise<JsonText>,
    options?: { isKept: boolean },
  ): Promise<JsonText>;
  /** For an answer that is sent as it is folded. */
  inTurn(pieces: AsyncIterable<string>): AsyncIterable<string>;
  /** Its events, a page at a time. Only those up to `head` are vouched for. */
  pages(head: BattleHead, after: number, until?: number): AsyncGenerator<LoggedEvent[]>;
  /** Those up to `head`, folded as each page is gone through. */
  foldedPages(head: BattleHead, after: number): AsyncGenerator<Iterable<FoldedEvent>>;
  /** Events that have just been committed. */
  shown(head: BattleHead, events: readonly LoggedEvent[]): Promise<readonly LoggedEvent[]>;
  /** The log as it is stored, secrets and all, whether or not it can be loaded. Only the operator may be shown it. */
  evidence(until?: number): AsyncGenerator<StoredEvent[]>;
}
