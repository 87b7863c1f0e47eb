import { Inject, Injectable } from '@nestjs/common';
import { READ_MODELS } from '../../injection';
import { BackgroundWork } from '../../operations/background-work';
import { leaseDue } from '../../storage/lease-due';
import type { ReadModels } from '../../storage/read-models';
import { ServerTurns } from './server-turns';

const POLL_MS = 100;
const BATCH = 500;

/** Finds the battles whose bot turn or deadline is due. They are in the battle list, so they outlive any server. */
@Injectable()
export class TurnScheduler {
  constructor(@Inject(READ_MODELS) db: ReadModels, turns: ServerTurns, background: BackgroundWork) {
    background.every(POLL_MS, 'Looking for turns that are due', async () => {
      for (const row of await leaseDue(db, 'battles', BATCH)) turns.wake(row.battle_id);
    });
  }
}
