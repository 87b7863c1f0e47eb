import { Injectable } from '@nestjs/common';
import { Rulesets } from '@skald/engine';
import type { Battle, BattleState, Envelope, PinnedContent, Ruleset } from '@skald/engine';
import type { StoredEvent } from '@skald/event-store';
import { ContentLibrary } from '../../content/content-library';
import { claimOf, requireAccessTo } from '../../requests/caller';
import type { Caller } from '../../requests/caller';
import type { JsonText } from '../../requests/json-text';
import { Rejection, requireUuid } from '../../requests/rejection';
import type { Claim } from '../../scheduling/fair-queue';
import { SpareTime } from '../../scheduling/spare-time';
import { Settings } from '../../settings/settings';
import { Workers } from '../../workers/workers';
import { LiveBattles } from '../live/live-battles';
import type { BattleHead } from '../live/live-battles';
import { BattleHistory, requireVersion } from '../log/battle-history';
import { BattleLog } from '../log/battle-log';
import type { Replay } from '../log/replay';
import { SharedAnswers } from './shared-answers';

export interface Position {
  readonly battle: Battle;
  readonly ruleset: Ruleset;
  readonly content: PinnedContent;
}

/** It may be given the live battle, so it has to be done with that before it waits for anything. */
type Read = (position: Position, claim: Claim) => JsonText | Promise<JsonText>;

/** An event, with the state just after it. The next event changes that state in place. */
export interface FoldedEvent {
  readonly stored: StoredEvent;
  readonly envelope: Envelope;
  readonly state: BattleState;
}

/**
 * One battle, as one caller may read it. All is done in the caller's share of spare time, and stops if it leaves.
 * A `question` holds all that an answer depends on, beside the battle's version and the caller's role and team.
 */
export interface OpenBattle {
  head(): Promise<BattleHead>;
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
  /** Its events as they are stored, a page at a time. Only those up to a `head` are vouched for. */
  pages(after?: number, until?: number): AsyncGenerator<StoredEvent[]>;
  /** The same, folded as each page is gone through. */
  foldedPages(after: number, until: number): AsyncGenerator<Iterable<FoldedEvent>>;
}

/** How many seconds of its rate limit a token may have waiting. Each read holds a connection, and some a battle. */
const BACKLOG_SECONDS = 4;

/** The one way from a query to a battle's log or state. It takes the caller, so no route can forget whose battle it is. */
@Injectable()
export class BattleReader {
  private readonly answers = new SharedAnswers();

  constructor(
    private readonly battles: LiveBattles,
    private readonly history: BattleHistory,
    private readonly log: BattleLog,
    private readonly library: ContentLibrary,
    private readonly rulesets: Rulesets,
    private readonly spareTime: SpareTime,
    private readonly workers: Workers,
    private readonly settings: Settings,
  ) {}

  open(caller: Caller, battleId: string): OpenBattle {
    requireAccessTo(caller, battleId);
    requireUuid('battle', battleId);
    const claim = claimOf(caller, battleId);
    if (caller.role !== 'operator') this.requireRoomFor(claim.owner);
    return this.opened(caller, battleId, claim);
  }

  private opened(caller: Caller, battleId: string, claim: Claim): OpenBattle {
    const { owner, signal } = claim;
    const keyOf = ({ hash }: { hash: string }, question: unknown): string =>
      JSON.stringify([hash, caller.role, caller.teamId, question]);

    const now = async (question: unknown, read: Read): Promise<JsonText> => {
      await this.spareTime.step(claim);
      // In an object, so that the battle is let go of before the answer is waited for.
      const { answer } = await this.battles.use(battleId, async (live) => {
        const position = await this.positionOf(live);
        return {
          answer: this.answers.get(keyOf(live.battle, question), { signal, isKept: true }, (shared) =>
            read(position, { owner, signal: shared }),
          ),
        };
      });
      return answer;
    };
    const earlier = async (version: number, question: unknown, read: Read): Promise<JsonText> => {
      await this.spareTime.step(claim);
      const head = await this.battles.head(battleId);
      requireVersion(head, version);
      return this.answers.get(keyOf(head, [version, question]), { signal, isKept: true }, async (shared) => {
        const replay = await this.history.seek(battleId, version, { owner, signal: shared });
        return read(await this.positionOf(replay), { owner, signal: shared });
      });
    };

    return {
      head: () => this.battles.head(battleId),
      rulesOf: (head) => this.rulesets.pinnedBy(head),
      contentOf: (head) => this.library.pinnedBy(this.rulesets.pinnedBy(head), head),
      at: (version, question, read) =>
        version === undefined ? now(question, read) : earlier(version, question, read),
      upTo: async (head, question, work, { isKept } = { isKept: true }) =>
        this.answers.get(keyOf(head, question), { signal, isKept }, (shared) =>
          work(this.opened(caller, battleId, { owner, signal: shared })),
        ),
      pages: (after, until) => this.log.pages(battleId, after, until, claim),
      foldedPages: (after, until) => this.foldedPages(battleId, after, until, claim),
    };
  }

  private requireRoomFor(owner: string): void {
    const limit = this.settings.rateLimit * BACKLOG_SECONDS;
    const waiting = [this.spareTime, this.log, this.workers].map((queue) => queue.waitingFor(owner));
    if (limit === 0 || waiting.reduce((sum, count) => sum + count) < limit) return;
    throw new Rejection(
      'over-limit',
      'rate-limited',
      `this token has ${limit} reads waiting, which is its limit`,
      {
        retryAfterSeconds: 1,
      },
    );
  }

  private async positionOf({ battle, ruleset }: Omit<Position, 'content'>): Promise<Position> {
    return { battle, ruleset, content: await this.library.pinnedBy(ruleset, battle) };
  }

  private async *foldedPages(
    battleId: string,
    after: number,
    until: number,
    claim: Claim,
  ): AsyncGenerator<Iterable<FoldedEvent>> {
    if (after >= until) return;
    await this.spareTime.step(claim);
    const replay = await this.history.seek(battleId, after, claim);
    for await (const page of this.log.pages(battleId, after, until, claim)) yield folding(replay, page);
  }
}

function* folding(replay: Replay, page: readonly StoredEvent[]): Generator<FoldedEvent> {
  for (const stored of page) {
    const envelope = replay.push(stored);
    yield { stored, envelope, state: replay.battle.state };
  }
}
