import { Injectable } from '@nestjs/common';
import { Rulesets } from '@skald/engine';
import type { Battle, BattleState, Envelope, PinnedContent, Ruleset } from '@skald/engine';
import type { StoredEvent } from '@skald/event-store';
import { ContentLibrary } from '../../content/content-library';
import { requireAccessTo } from '../../requests/caller';
import type { Caller } from '../../requests/caller';
import { requireUuid } from '../../requests/rejection';
import { LiveBattles } from '../live/live-battles';
import type { BattleHead } from '../live/live-battles';
import { BattleHistory, requireVersion } from '../log/battle-history';
import { BattleLog } from '../log/battle-log';
import type { Replay } from '../log/replay';

export interface Position {
  readonly battle: Battle;
  readonly ruleset: Ruleset;
  readonly content: unknown;
}

/** An event, with the state just after it. The next event changes that state in place. */
export interface FoldedEvent {
  readonly stored: StoredEvent;
  readonly envelope: Envelope;
  readonly state: BattleState;
}

/** One battle, as one caller may read it. */
export interface OpenBattle {
  head(): Promise<BattleHead>;
  rulesOf(head: BattleHead): Ruleset;
  contentOf(head: BattleHead): Promise<PinnedContent>;
  /** Looks at it now, or at any version. `read` may be given the live state, so its result must share nothing with that. */
  at<Result>(version: number | undefined, read: (position: Position) => Result): Promise<Result>;
  /** Its events as they are stored, a page at a time. Only those up to a `head` are vouched for. */
  pages(after?: number, until?: number): AsyncGenerator<StoredEvent[]>;
  /** The same, folded as each page is gone through. */
  foldedPages(after: number, until: number): AsyncGenerator<Iterable<FoldedEvent>>;
}

/** The one way from a query to a battle's log or state. It takes the caller, so no route can forget whose battle it is. */
@Injectable()
export class BattleReader {
  constructor(
    private readonly battles: LiveBattles,
    private readonly history: BattleHistory,
    private readonly log: BattleLog,
    private readonly library: ContentLibrary,
    private readonly rulesets: Rulesets,
  ) {}

  open(caller: Caller, battleId: string): OpenBattle {
    requireAccessTo(caller, battleId);
    requireUuid('battle', battleId);
    return {
      head: () => this.battles.head(battleId),
      rulesOf: (head) => this.rulesets.pinnedBy(head),
      contentOf: (head) => this.library.pinnedBy(this.rulesets.pinnedBy(head), head),
      at: (version, read) => this.at(battleId, version, read),
      pages: (after, until) => this.log.pages(battleId, after, until),
      foldedPages: (after, until) => this.foldedPages(battleId, after, until),
    };
  }

  private async at<Result>(
    battleId: string,
    version: number | undefined,
    read: (position: Position) => Result,
  ): Promise<Result> {
    const look = async ({ battle, ruleset }: Omit<Position, 'content'>): Promise<Result> =>
      read({ battle, ruleset, content: (await this.library.pinnedBy(ruleset, battle)).compiled });
    if (version === undefined) return this.battles.use(battleId, look);
    requireVersion(await this.battles.head(battleId), version);
    return look(await this.history.seek(battleId, version));
  }

  private async *foldedPages(
    battleId: string,
    after: number,
    until: number,
  ): AsyncGenerator<Iterable<FoldedEvent>> {
    if (after >= until) return;
    const replay = await this.history.seek(battleId, after);
    for await (const page of this.log.pages(battleId, after, until)) yield folding(replay, page);
  }
}

function* folding(replay: Replay, page: readonly StoredEvent[]): Generator<FoldedEvent> {
  for (const stored of page) {
    const envelope = replay.push(stored);
    yield { stored, envelope, state: replay.battle.state };
  }
}
