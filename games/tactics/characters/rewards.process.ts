import { Inject, Injectable } from '@nestjs/common';
import type { OnModuleInit } from '@nestjs/common';
import {
  BackgroundWork,
  battleIdOf,
  BattleListProjection,
  leaseDue,
  LOGGER,
  Projects,
  READ_MODELS,
  Shutdown,
  Stalls,
} from '@skald/server/for-games';
import type { Batch, Projection, ReadModels } from '@skald/server/for-games';
import { isRewardType } from '@skald/tactics';
import type { Logger } from 'pino';
import { Settlements } from './settlements';

const POLL_MS = 100;
const BATTLES_AT_ONCE = 16;

/**
 * The process manager that carries rewards from battles to characters. It notes which battles owe something in the
 * same transaction as the checkpoint, and strikes one off only after settling it, so each is settled at least once.
 * Settling pays nothing twice.
 */
@Injectable()
@Projects({ readsOthers: true })
export class RewardsProcess implements Projection, OnModuleInit {
  private readonly underWay = new Map<string, Promise<void>>();

  constructor(
    @Inject(READ_MODELS) private readonly db: ReadModels,
    @Inject(LOGGER) private readonly logger: Logger,
    private readonly settlements: Settlements,
    private readonly list: BattleListProjection,
    private readonly stalls: Stalls,
    private readonly shutdown: Shutdown,
    private readonly background: BackgroundWork,
  ) {}

  onModuleInit(): void {
    this.background.every(POLL_MS, 'Carrying rewards to characters', () => this.settleDueBattles());
  }

  async apply(db: ReadModels, { events }: Batch): Promise<void> {
    const versions = new Map<string, number>();
    for (const { stream, type, version } of events) {
      const battleId = type === 'BattleEnded' || isRewardType(type) ? battleIdOf(stream) : undefined;
      if (battleId !== undefined) versions.set(battleId, version);
    }
    const rows = [...(await this.list.listings(db, [...versions.keys()]))]
      .filter(
        ([, { origin, practice, characterIds }]) =>
          origin === 'created' && !practice && characterIds.length > 0,
      )
      .map(([battleId]) => ({ battle_id: battleId, version: versions.get(battleId) ?? 0, wake_at: 0 }));
    if (rows.length === 0) return;
    await db
      .insertInto('pending_rewards')
      .values(rows)
      .onConflict((conflict) =>
        conflict
          .column('battle_id')
          .doUpdateSet((row) => ({ version: row.ref('excluded.version'), wake_at: 0 })),
      )
      .execute();
  }

  /** It leases into each place as that comes free, so that a long battle keeps no other waiting. */
  private async settleDueBattles(): Promise<void> {
    const { underWay } = this;
    while (!this.shutdown.hasBegun) {
      if (underWay.size >= BATTLES_AT_ONCE) await Promise.race(underWay.values());
      const places = Math.max(1, BATTLES_AT_ONCE - underWay.size);
      const due = await leaseDue(this.db, 'pending_rewards', places);
      for (const { battle_id: battleId, version } of due) {
        const key = `${battleId} ${version}`;
        if (underWay.has(key)) continue;
        const settling = this.settle(battleId, version).finally(() => underWay.delete(key));
        underWay.set(key, this.shutdown.track(settling));
      }
      if (due.length < places) return;
    }
  }

  private async settle(battleId: string, version: number): Promise<void> {
    try {
      await this.settlements.settleUnlessPaid(battleId);
      await this.db
        .deleteFrom('pending_rewards')
        .where('battle_id', '=', battleId)
        .where('version', '<=', version)
        .execute();
    } catch (error) {
      this.logger.error(
        { err: error, battleId },
        "A battle's rewards could not be settled, and will be tried again",
      );
      await this.stalls.noteFailure('rewards', battleId, version, error);
    }
  }
}
