import { Inject, Injectable } from '@nestjs/common';
import { isRewardType } from '@skald/tactics';
import type { Logger } from 'pino';
import { BattleListProjection } from '../battles/list/battle-list.projection';
import { battleIdOf } from '../battles/log/battle-log';
import { LOGGER, READ_MODELS } from '../injection';
import { BackgroundWork } from '../operations/background-work';
import { Shutdown } from '../operations/shutdown';
import { Projector } from '../projections/projector';
import type { Batch, Projection } from '../projections/projector';
import { leaseDue } from '../storage/lease-due';
import type { ReadModels } from '../storage/read-models';
import { Settlements } from './settlements';

const POLL_MS = 100;
const BATTLES_AT_ONCE = 16;

/**
 * The process manager that carries rewards from battles to characters. It notes which battles owe something in the
 * same transaction as the checkpoint, and strikes one off only after settling it, so each is settled at least once.
 * Settling pays nothing twice.
 */
@Injectable()
export class RewardsProcess implements Projection {
  constructor(
    @Inject(READ_MODELS) private readonly db: ReadModels,
    @Inject(LOGGER) private readonly logger: Logger,
    private readonly settlements: Settlements,
    private readonly list: BattleListProjection,
    private readonly shutdown: Shutdown,
    projector: Projector,
    background: BackgroundWork,
  ) {
    // After the list, which is constructed first, so that a battle's row is there by the time it is looked up.
    projector.register(this);
    background.every(POLL_MS, 'Carrying rewards to characters', () => this.settleDueBattles());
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

  private async settleDueBattles(): Promise<void> {
    const due = await leaseDue(this.db, 'pending_rewards', BATTLES_AT_ONCE);
    await Promise.all(
      due.map(async ({ battle_id: battleId, version }) => {
        try {
          await this.settlements.settle(battleId);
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
        }
      }),
    );
    if (due.length >= BATTLES_AT_ONCE && !this.shutdown.hasBegun) await this.settleDueBattles();
  }
}
