import { Inject, Injectable } from '@nestjs/common';
import type { OnModuleInit } from '@nestjs/common';
import { Rulesets } from '@skald/engine';
import { sql } from 'kysely';
import { READ_MODELS } from '../../injection';
import { BackgroundWork } from '../../operations/background-work';
import { leaseDue } from '../../storage/lease-due';
import type { ReadModels } from '../../storage/read-models';
import { ServerTurns } from './server-turns';

const POLL_MS = 100;
const BATCH = 500;

/** Finds the battles whose bot turn or deadline is due. They are in the battle list, so they outlive any server. */
@Injectable()
export class TurnScheduler implements OnModuleInit {
  constructor(
    @Inject(READ_MODELS) private readonly db: ReadModels,
    private readonly turns: ServerTurns,
    private readonly background: BackgroundWork,
    private readonly rulesets: Rulesets,
  ) {}

  onModuleInit(): void {
    // Leasing a battle that this server cannot play would keep it from one that can. Without the `||`, the index
    // on `ruleset` could be chosen, which is of every battle ever played.
    const isLoaded = sql<boolean>`ruleset || '' IN (${sql.join(this.rulesets.ids)})`;
    this.background.every(POLL_MS, 'Looking for turns that are due', async () => {
      for (const row of await leaseDue(this.db, 'battles', BATCH, isLoaded)) {
        this.turns.wake(row.battle_id, row.version);
      }
    });
  }
}
