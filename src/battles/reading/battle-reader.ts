import { Injectable } from '@nestjs/common';
import { Rulesets, seenBy, stateSeenBy } from '@skald/engine';
import type { Audience, Battle } from '@skald/engine';
import type { StoredEvent } from '@skald/event-store';
import { LRUCache } from 'lru-cache';
import { ContentLibrary } from '../../content/content-library';
import { Erasures } from '../../projections/erasures';
import { claimOf, requireAccessTo } from '../../requests/caller';
import type { Caller } from '../../requests/caller';
import type { JsonText } from '../../requests/json-text';
import { Rejection, requireUuid } from '../../requests/rejection';
import { FairQueue } from '../../scheduling/fair-queue';
import type { Claim } from '../../scheduling/fair-queue';
import { SpareTime } from '../../scheduling/spare-time';
import { Settings } from '../../settings/settings';
import { Workers } from '../../workers/workers';
import { LiveBattles } from '../live/live-battles';
import type { BattleHead } from '../live/live-battles';
import { BattleHistory, requireVersion } from '../log/battle-history';
import { BattleLog } from '../log/battle-log';
import type { Replay } from '../log/replay';
import { Showings, shownEvent } from '../log/showings';
import type { LoggedEvent } from '../log/showings';
import { audienceOf, SecretForks } from './audiences';
import type { FoldedEvent, OpenBattle, BattleWithRules, Read } from './open-battle';
import { SharedAnswers } from './shared-answers';

/** How many seconds of its rate limit a token may have waiting. */
const BACKLOG_SECONDS = 4;
/** For each token, since each fold holds a copy of the battle. */
const FOLDS_AT_ONCE = 4;

interface Reading {
  readonly caller: Caller;
  readonly battleId: string;
  readonly view: string | undefined;
}

/**
 * The one way from a query to a battle's log or state. It takes the caller, so no route can forget whose battle it is, or
 * what that caller is shown.
 */
@Injectable()
export class BattleReader {
  private readonly answers = new SharedAnswers();
  /** Questions about one earlier version come together, as when a player weighs each target. */
  private readonly sought = new LRUCache<string, Replay>({ max: 8, ttl: 5000 });
  private readonly folds = new FairQueue(Infinity, FOLDS_AT_ONCE);
  /** Apart, since a slow reader keeps its place. */
  private readonly streamedFolds = new FairQueue(Infinity, FOLDS_AT_ONCE);

  constructor(
    private readonly battles: LiveBattles,
    private readonly history: BattleHistory,
    private readonly log: BattleLog,
    private readonly showings: Showings,
    private readonly forks: SecretForks,
    private readonly library: ContentLibrary,
    private readonly rulesets: Rulesets,
    private readonly spareTime: SpareTime,
    private readonly workers: Workers,
    private readonly settings: Settings,
    erasures: Erasures,
  ) {
    erasures.erased$.subscribe(() => {
      this.answers.clear();
      this.sought.clear();
    });
  }

  /** `view` asks for another view than the caller's own. */
  open(caller: Caller, battleId: string, view?: string): OpenBattle {
    requireAccessTo(caller, battleId);
    requireUuid('battle', battleId);
    const claim = claimOf(caller, battleId);
    if (caller.role !== 'operator') this.requireRoomFor(claim.owner);
    return this.opened({ caller, battleId, view }, claim);
  }

  private opened(reading: Reading, claim: Claim): OpenBattle {
    const { caller, battleId, view } = reading;
    const { owner, signal } = claim;
    const audienceAt = (head: BattleHead | Battle): Audience | undefined => audienceOf(caller, head, view);
    const keyOf = (head: BattleHead | Battle, question: unknown): string =>
      JSON.stringify([head.hash, caller.role, caller.teamId, audienceAt(head), question]);
    const headOf = async (): Promise<BattleHead> => {
      const head = await this.battles.head(battleId);
      await this.forks.requireOpenTo(caller, head);
      audienceAt(head);
      return head;
    };

    const now = async (question: unknown, read: Read): Promise<JsonText> => {
      await this.spareTime.step(claim);
      // In an object, so that the battle is let go of before the answer is waited for.
      const { answer } = await this.battles.use(battleId, async (live) => {
        if (this.forks.mayBeClosedTo(caller, live.battle)) return {};
        const seen = await this.withRules(live, audienceAt(live.battle));
        return {
          answer: this.answers.get(keyOf(live.battle, question), { signal, isKept: true }, (shared) =>
            read(seen, { owner, signal: shared }),
          ),
        };
      });
      return answer ?? headOf().then(() => now(question, read));
    };
    const fromLog = async (
      key: string,
      isKept: boolean,
      work: (shared: Claim) => Promise<JsonText>,
    ): Promise<JsonText> =>
      this.answers.get(key, { signal, isKept }, (stop) => {
        const shared = { owner, signal: stop };
        return this.folds.run(shared, () => this.spareTime.step(shared).then(() => work(shared)));
      });
    const earlier = async (version: number, question: unknown, read: Read): Promise<JsonText> => {
      const head = await headOf();
      requireVersion(head, version);
      return fromLog(keyOf(head, [version, question]), true, async (shared) =>
        read(await this.withRules(await this.seek(battleId, version, shared), audienceAt(head)), shared),
      );
    };

    return {
      head: headOf,
      audienceAt,
      rulesOf: (head) => this.rulesets.pinnedBy(head),
      contentOf: (head) => this.library.pinnedBy(this.rulesets.pinnedBy(head), head),
      at: (version, question, read) =>
        version === undefined ? now(question, read) : earlier(version, question, read),
      upTo: (head, question, work, { isKept } = { isKept: true }) =>
        fromLog(keyOf(head, question), isKept, (shared) => work(this.opened(reading, shared))),
      inTurn: (pieces) => this.streamedFolds.runStreaming(claim, pieces),
      pages: (head, after, until = head.version) => {
        const [pages, audience] = [this.log.pages(battleId, after, until, claim), audienceAt(head)];
        return audience === undefined
          ? pages
          : mapped(pages, this.showings.shownTo(audience, battleId, claim));
      },
      foldedPages: (head, after) => this.foldedPages(head, audienceAt(head), after, claim),
      shown: async (head, events) => {
        const audience = audienceAt(head);
        if (audience === undefined) return events;
        // If another server wrote them, the live battle takes them in once for all of its streams here.
        if (!this.showings.has(events)) await this.battles.head(battleId);
        return this.showings.shownTo(audience, battleId, claim)(events);
      },
      evidence: (until) => this.log.pages(battleId, 0, until, claim),
    };
  }

  private requireRoomFor(owner: string): void {
    const limit = this.settings.rateLimit * BACKLOG_SECONDS;
    const waiting = [this.spareTime, this.log, this.workers, this.folds, this.streamedFolds].map((queue) =>
      queue.waitingFor(owner),
    );
    if (limit === 0 || waiting.reduce((sum, count) => sum + count) < limit) return;
    const detail = `this token has ${limit} reads waiting, which is its limit`;
    throw new Rejection('over-limit', 'rate-limited', detail, { retryAfterSeconds: 1 });
  }

  private async seek(battleId: string, version: number, claim: Claim): Promise<Replay> {
    const key = `${battleId} ${version}`;
    const known = this.sought.get(key);
    if (known) return known;
    const replay = await this.history.seek(battleId, version, claim);
    this.sought.set(key, replay);
    return replay;
  }

  private async withRules(
    { battle, ruleset }: Omit<BattleWithRules, 'content'>,
    audience: Audience | undefined,
  ): Promise<BattleWithRules> {
    const content = await this.library.pinnedBy(ruleset, battle);
    return { battle: audience === undefined ? battle : seenBy(battle, audience), ruleset, content };
  }

  private async *foldedPages(
    { battleId, version: until }: BattleHead,
    audience: Audience | undefined,
    after: number,
    claim: Claim,
  ): AsyncGenerator<Iterable<FoldedEvent>> {
    if (after >= until) return;
    await this.spareTime.step(claim);
    const replay = await this.history.seek(battleId, after, claim);
    for await (const page of this.log.pages(battleId, after, until, claim)) {
      yield folding(replay, page, audience);
    }
  }
}

function* folding(
  replay: Replay,
  page: readonly StoredEvent[],
  audience: Audience | undefined,
): Generator<FoldedEvent> {
  for (const stored of page) {
    const envelope = replay.push(stored);
    const { battle, showing } = replay;
    yield audience === undefined
      ? { stored, envelope, state: battle.state }
      : { ...shownEvent(stored, envelope, showing, audience), state: stateSeenBy(battle, audience) };
  }
}

async function* mapped(
  pages: AsyncIterable<StoredEvent[]>,
  show: (page: readonly LoggedEvent[]) => Promise<LoggedEvent[]>,
): AsyncGenerator<LoggedEvent[]> {
  for await (const page of pages) yield await show(page);
}
