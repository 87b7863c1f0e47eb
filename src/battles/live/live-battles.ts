import { Injectable } from '@nestjs/common';
import type { Battle } from '@skald/engine';
import { VersionConflict } from '@skald/event-store';
import { LRUCache } from 'lru-cache';
import { ContentLibrary } from '../../content/content-library';
import { Metrics } from '../../operations/metrics';
import { Erasures } from '../../projections/erasures';
import { Rejection } from '../../requests/rejection';
import { Keyring } from '../../secrets/keyring';
import { Settings } from '../../settings/settings';
import { idsOfKind, isGone } from '../../storage/markers';
import { backOff, MAX_ATTEMPTS, StreamQueue } from '../../storage/stream-queue';
import { Workers } from '../../workers/workers';
import type { Origin } from '../log/append-note';
import { BattleHistory } from '../log/battle-history';
import { BattleLog } from '../log/battle-log';
import { Showings } from '../log/showings';
import { Snapshots } from '../log/snapshots';
import { LiveBattle, StaleSnapshot } from './live-battle';
import type { LiveBattleServices } from './live-battle';

/** What a battle takes beyond its state: its keys since the last snapshot, for the most part. */
const OVERHEAD_BYTES = 8192;

/** How long a server goes on reading before each command, after meeting another server's events. */
const WARY_MS = 60_000;

type Work<Result> = (live: LiveBattle) => Promise<Result> | Result;

/** Where a battle stood at one moment. Unlike the live battle, it is safe to keep. */
export type BattleHead = Omit<Battle, 'state' | 'views' | 'waits'> & {
  readonly origin: Origin;
  readonly isClosed: boolean;
};

/** A bounded cache of battles. It only saves work: no answer rests on a cached battle that the store has passed. */
@Injectable()
export class LiveBattles implements LiveBattleServices {
  private readonly queue = new StreamQueue();
  private readonly cache: LRUCache<string, LiveBattle>;
  private waryUntil = 0;

  constructor(
    settings: Settings,
    readonly log: BattleLog,
    readonly snapshots: Snapshots,
    readonly showings: Showings,
    readonly library: ContentLibrary,
    readonly keyring: Keyring,
    readonly workers: Workers,
    private readonly history: BattleHistory,
    private readonly metrics: Metrics,
    erasures: Erasures,
  ) {
    const maxSize = settings.cacheMb * 1024 * 1024;
    this.cache = new LRUCache({
      maxSize,
      // One that did not fit would be loaded again for each request.
      sizeCalculation: ({ battle }) =>
        Math.min(JSON.stringify([battle.state, battle.views]).length + OVERHEAD_BYTES, maxSize / 2),
    });
    metrics.gauge('skald_cached_battles', 'Battles in the cache', () => this.cache.size);
    erasures.erased$.subscribe((erased) => {
      for (const battleId of idsOfKind('battle', erased)) this.cache.delete(battleId);
      showings.clear();
    });
  }

  /**
   * Gives `work` the battle to itself. It is run again if another server appends first, so it may append once at most,
   * and it must keep nothing of the state.
   */
  use<Result>(battleId: string, work: Work<Result>): Promise<Result> {
    return this.queue.inTurn(battleId, () => this.attempt(battleId, work, false));
  }

  /**
   * Like `use`, for work that either appends, repeats what is stored already, or returns a `Rejection`. An append shows by itself
   * whether the cached battle was the latest, so a server that has its battles to itself reads only before a rejection.
   */
  change<Result>(battleId: string, work: Work<Result>): Promise<Result> {
    return this.queue.inTurn(battleId, () => this.attempt(battleId, work, true));
  }

  head(battleId: string): Promise<BattleHead> {
    return this.use(battleId, ({ battle: { state, views, waits, ...head }, origin }) => ({
      ...head,
      origin,
      isClosed: state.closed,
    }));
  }

  /** Takes in a battle that this server has just stored, and that nobody else holds. */
  adopt(battle: Battle, origin: Origin): void {
    if (this.cache.has(battle.battleId)) return;
    this.cache.set(
      battle.battleId,
      new LiveBattle(this.history.from(battle.battleId, { battle, origin }), this),
    );
  }

  /** The one retry loop of a battle: for a lost race, lost keys, and a rejection that rested on old news. */
  private async attempt<Result>(battleId: string, work: Work<Result>, appends: boolean): Promise<Result> {
    for (let attempt = 1; ; attempt++) {
      const cached = this.cache.get(battleId);
      const live = cached ?? (await this.load(battleId));
      const mayBeBehind = appends && cached !== undefined && Date.now() > this.waryUntil;
      try {
        if (cached && !mayBeBehind) await this.catchUp(live);
        const result = await work(live);
        const wasBehind = mayBeBehind && result instanceof Rejection && (await this.catchUp(live));
        if (!wasBehind) return result;
      } catch (error) {
        // Turning a request down leaves the state alone. Any other failure may have left an event half applied.
        if (!(error instanceof Rejection) || error.code === 'log-tampered' || isGone(error)) {
          this.cache.delete(battleId);
        }
        if (error instanceof VersionConflict) {
          this.metrics.conflicts.inc({ kind: 'append' });
          this.waryUntil = Date.now() + WARY_MS;
        } else if (!(error instanceof StaleSnapshot)) throw error;
        if (attempt >= MAX_ATTEMPTS) throw error;
        await backOff(attempt);
      } finally {
        if (live.isSpoiled) this.cache.delete(battleId);
      }
    }
  }

  /** True when another server had written to the battle. */
  private async catchUp(live: LiveBattle): Promise<boolean> {
    const { version } = live.battle;
    await live.catchUp();
    if (live.battle.version === version) return false;
    this.waryUntil = Date.now() + WARY_MS;
    return true;
  }

  private async load(battleId: string): Promise<LiveBattle> {
    const latest = await this.snapshots.latest(battleId);
    const snapshot = latest && (await this.snapshots.lookUp(battleId, latest.battle)) ? latest : undefined;
    const live = new LiveBattle(this.history.from(battleId, snapshot), this, snapshot);
    await live.catchUp();
    // Folding takes time, in which a server that has the battle cached would win every race to append.
    await live.catchUp();
    this.cache.set(battleId, live);
    return live;
  }
}
