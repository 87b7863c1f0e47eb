import { Inject, Injectable } from '@nestjs/common';
import { READ_MODELS } from '../../injection';
import { BackgroundWork } from '../../operations/background-work';
import type { ReadModels } from '../../storage/read-models';
import { ServerTurns } from './server-turns';

const POLL_MS = 100;
const BATCH = 500;
/** A server that takes a battle and dies, or fails, keeps others from it for this long. */
const LEASE_MS = 5000;

/** Finds the battles whose bot turn or deadline is due. They are in the battle list, so they outlive any server. */
@Injectable()
export class TurnScheduler {
  constructor(
    @Inject(READ_MODELS) private readonly db: ReadModels,
    private readonly turns: ServerTurns,
    background: BackgroundWork,
  ) {
    background.every(POLL_MS, 'Looking for turns that are due', () => this.wakeDueBattles());
  }

  private async wakeDueBattles(): Promise<void> {
    const now = Date.now();
    const due = await this.db
      .selectFrom('battles')
      .select('battle_id')
      .where('wake_at', '<=', now)
      .orderBy('wake_at')
      .limit(BATCH)
      .execute();
    if (due.length === 0) return;
    const leased = await this.db
      .updateTable('battles')
      .set({ wake_at: now + LEASE_MS })
      .where(
        'battle_id',
        'in',
        due.map((row) => row.battle_id),
      )
      .where('wake_at', '<=', now)
      .returning('battle_id')
      .execute();
    for (const row of leased) this.turns.wake(row.battle_id);
  }
}
