import { Inject, Injectable } from '@nestjs/common';
import { autoFor, awaitedBot, deadlinesOf, isBotsTurn, lootDeadlineOf } from '@skald/engine';
import type { Logger } from 'pino';
import { mergeMap, Subject } from 'rxjs';
import { LOGGER } from '../../injection';
import { Metrics } from '../../operations/metrics';
import { Shutdown } from '../../operations/shutdown';
import { accepted } from '../../requests/rejection';
import { SpareTime } from '../../scheduling/spare-time';
import { Settings } from '../../settings/settings';
import { Workers } from '../../workers/workers';
import { LiveBattles } from '../live/live-battles';
import { Stalls } from '../stalls/stalls';

/** How long a request waits for bots before it is answered with `botsPending`. */
export const BOT_PATIENCE_MS = 2000;
/** So many bots' turns count as a part of the command that they answer. Any more are played in spare time. */
const PROMPT_TURNS = 16;
/** Background turns under way at once. Enough to fill a group commit. */
const BACKGROUND_TURNS = 16;
/** Worker threads that background turns leave to requests. */
const SPARED_WORKERS = 2;

/** What follows a turn. A costly one is thought out on a worker thread. */
type Next = 'nothing' | 'turn' | 'costly-turn';

/** Does what no client will: it plays a bot's turn and one that has passed its deadline, and closes a battle whose loot has. */
@Injectable()
export class ServerTurns {
  /** Two lines, so that no number of costly battles keeps a cheap one waiting. */
  private readonly lines = { turn: new Subject<string>(), 'costly-turn': new Subject<string>() };
  /** With the version at which each was leased, if it was. */
  private readonly inBackground = new Map<string, number | undefined>();

  constructor(
    private readonly battles: LiveBattles,
    private readonly stalls: Stalls,
    private readonly workers: Workers,
    private readonly spareTime: SpareTime,
    private readonly shutdown: Shutdown,
    private readonly metrics: Metrics,
    @Inject(LOGGER) private readonly logger: Logger,
    settings: Settings,
  ) {
    const serve = (line: keyof typeof this.lines, places: number): unknown =>
      this.lines[line]
        .pipe(mergeMap((battleId) => shutdown.track(this.playInBackground(battleId, line)), places))
        .subscribe();
    serve('turn', BACKGROUND_TURNS);
    serve('costly-turn', Math.max(1, settings.workers - SPARED_WORKERS));
  }

  /** Plays on until it is a client's turn, or until a time. What is left then goes on in the background. */
  async playUntil(battleId: string, time: number): Promise<void> {
    try {
      for (let played = 0; Date.now() < time && !this.shutdown.hasBegun; played++) {
        if ((await this.playOne(battleId, { isPrompt: played < PROMPT_TURNS })) === 'nothing') return;
      }
      this.wake(battleId);
    } catch (error) {
      this.logFailure(battleId, error);
    }
  }

  wake(battleId: string, leasedAt = this.inBackground.get(battleId)): void {
    const isWaiting = this.inBackground.has(battleId);
    this.inBackground.set(battleId, leasedAt);
    if (!isWaiting) this.lines.turn.next(battleId);
  }

  /**
   * Plays what is due, if anything is. It is decided from the stored state and appended at its version, so however many
   * servers try, it is played once.
   */
  playOne(battleId: string, { isPrompt = false, leavesCostly = false }): Promise<Next> {
    return this.battles.use(battleId, async (live) => {
      const { battle } = live;
      const bot = awaitedBot(battle);
      const sender = bot === undefined ? 'timer' : 'bot';
      const [late] = sender === 'timer' ? deadlinesOf(battle) : [];
      const deadline = late?.deadline ?? lootDeadlineOf(battle);
      if (sender === 'timer' && (deadline ?? Infinity) > Date.now()) return 'nothing';
      const teamId = bot ?? late?.teamId;
      const command = teamId === undefined ? { type: 'abort' } : autoFor(teamId);
      const cost = command.type === 'auto' ? this.workers.costOf('chooseTurn', live) : 'cheap';
      if (cost === 'costly' && leavesCostly) return 'costly-turn';

      if (cost !== 'cheap' || !isPrompt) await this.spareTime.step({ owner: battleId });
      accepted(await live.play(command, { sender, notBefore: deadline ?? 0 }));
      this.metrics.serverTurns.inc({ ruleset: battle.ruleset, sender });
      if (!isBotsTurn(battle)) return 'nothing';
      return this.workers.costOf('chooseTurn', live) === 'costly' ? 'costly-turn' : 'turn';
    });
  }

  /** Each battle goes to the back of a line after each turn, so a long one starves no other. */
  private async playInBackground(battleId: string, line: Next): Promise<void> {
    let next: Next = 'nothing';
    try {
      if (!this.shutdown.hasBegun) next = await this.playOne(battleId, { leavesCostly: line === 'turn' });
    } catch (error) {
      this.logFailure(battleId, error);
      const leasedAt = this.inBackground.get(battleId);
      if (leasedAt !== undefined) await this.stalls.noteFailure('turn', battleId, leasedAt, error);
    }
    if (next === 'nothing') this.inBackground.delete(battleId);
    else this.lines[next].next(battleId);
  }

  /** The turn stays due, so the scheduler comes back to it. */
  private logFailure(battleId: string, error: unknown): void {
    this.logger.error({ err: error, battleId }, 'A turn could not be played');
  }
}
