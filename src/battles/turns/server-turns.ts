import { Inject, Injectable } from '@nestjs/common';
import { isBotsTurn, turnDeadlineOf } from '@skald/engine';
import type { Battle } from '@skald/engine';
import type { Logger } from 'pino';
import { mergeMap, Subject } from 'rxjs';
import { LOGGER } from '../../injection';
import { Metrics } from '../../operations/metrics';
import { Shutdown } from '../../operations/shutdown';
import { accepted } from '../../requests/rejection';
import { LiveBattles } from '../live/live-battles';

/** How long a request waits for bots before it is answered with `botsPending`. */
export const BOT_PATIENCE_MS = 2000;
/** Background turns under way at once. Enough to fill a group commit, too few to keep requests waiting. */
const BACKGROUND_TURNS = 16;

export function isOverdue(battle: Battle): boolean {
  return (turnDeadlineOf(battle) ?? Infinity) <= Date.now();
}

/** Plays the turns that no client will: a bot's, and one that has passed its deadline. */
@Injectable()
export class ServerTurns {
  private readonly waiting$ = new Subject<string>();
  private readonly inBackground = new Set<string>();

  constructor(
    private readonly battles: LiveBattles,
    private readonly shutdown: Shutdown,
    private readonly metrics: Metrics,
    @Inject(LOGGER) private readonly logger: Logger,
  ) {
    // Each battle goes to the back of the line after each turn, so a long one starves no other.
    this.waiting$
      .pipe(mergeMap((battleId) => shutdown.track(this.playInBackground(battleId)), BACKGROUND_TURNS))
      .subscribe();
  }

  /** Plays on until it is a client's turn, or until a time. What is left then goes on in the background. */
  async playUntil(battleId: string, time: number): Promise<void> {
    while (Date.now() < time && !this.shutdown.hasBegun) {
      if (!(await this.playOne(battleId))) return;
    }
    this.wake(battleId);
  }

  wake(battleId: string): void {
    if (this.inBackground.has(battleId)) return;
    this.inBackground.add(battleId);
    this.waiting$.next(battleId);
  }

  private async playInBackground(battleId: string): Promise<void> {
    const hasMore = !this.shutdown.hasBegun && (await this.playOne(battleId));
    if (hasMore) this.waiting$.next(battleId);
    else this.inBackground.delete(battleId);
  }

  /**
   * Plays a turn if one is due, and says whether a bot's follows. The turn is decided from the stored state and
   * appended at its version, so however many servers try, it is played once.
   */
  private async playOne(battleId: string): Promise<boolean> {
    try {
      return await this.battles.use(battleId, async (live) => {
        const { battle } = live;
        const sender = isBotsTurn(battle) ? 'bot' : 'timer';
        if (sender === 'timer' && !isOverdue(battle)) return false;
        accepted(await live.play({ type: 'auto' }, { sender, notBefore: turnDeadlineOf(battle) ?? 0 }));
        this.metrics.serverTurns.inc({ ruleset: battle.ruleset, sender });
        return isBotsTurn(battle);
      });
    } catch (error) {
      // The turn stays due, so the scheduler comes back to it.
      this.logger.error({ err: error, battleId }, 'A turn could not be played');
      return false;
    }
  }
}
