import type { BattleEvent } from '../battles/battle-types';
import type { CharacterEvent } from '../characters/character-types';
import type { ContentMadeCurrent } from '../content/content-client';
import type { Page } from '../http/listing';

type Marker = Readonly<{ version: number; at: string }>;

export type FeedEvent = BattleEvent | CharacterEvent | OperatorEvent;

/** What the operator did, outside any battle or ledger. */
export type OperatorEvent =
  | (Marker & {
      readonly type: 'BattleErased';
      readonly battleId: string;
      readonly data: { readonly hash: string };
    })
  | (Marker & {
      readonly type: 'CharacterErased';
      readonly characterId: string;
      readonly data: { readonly withBattles?: true };
    })
  | ContentMadeCurrent;

/** A row of the feed with its context, and the body of a webhook. */
export interface FeedEventInContext {
  readonly event: FeedEvent;
  /** Null for the marker of an erased battle. */
  readonly ruleset: string | null;
  readonly practice: boolean;
  /** Of its battle or its character. */
  readonly metadata: Readonly<Record<string, string>>;
  /** It came from a fork's parent, or from an import. */
  readonly inherited: boolean;
}

export interface FeedFilter {
  readonly type?: FeedEvent['type'] | (string & {}) | readonly (FeedEvent['type'] | (string & {}))[];
  readonly from?: Date | string;
  readonly to?: Date | string;
  /** Only the events of practice battles and forks, or only the others. */
  readonly practice?: boolean;
  /** Which come first: the oldest by default. With `newest`, a `cursor` leads to older events. */
  readonly order?: 'oldest' | 'newest';
  /** The `next` or `last` of an earlier page. */
  readonly cursor?: string;
  /** The size of a page. */
  readonly limit?: number;
}

export interface FeedPage<Item = FeedEvent> extends Page<Item, string> {
  /** A cursor for what comes after this page, even if nothing has yet. */
  readonly last: string;
  /** Present when a type was asked for that no loaded ruleset has. */
  readonly warnings?: readonly string[];
}
