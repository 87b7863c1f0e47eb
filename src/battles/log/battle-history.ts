import { Injectable } from '@nestjs/common';
import { Rulesets } from '@skald/engine';
import type { Envelope } from '@skald/engine';
import type { StoredEvent } from '@skald/event-store';
import { Keyring } from '../../secrets/keyring';
import { BattleLog } from './battle-log';
import { Replay } from './replay';
import type { Snapshot } from './replay';
import { Snapshots } from './snapshots';

/** A battle's past, folded from the store without holding up its commands. */
@Injectable()
export class BattleHistory {
  constructor(
    readonly rulesets: Rulesets,
    readonly keyring: Keyring,
    private readonly log: BattleLog,
    private readonly snapshots: Snapshots,
  ) {}

  from(battleId: string, snapshot?: Snapshot): Replay {
    return new Replay(battleId, this, snapshot);
  }

  /** The battle just after an event. */
  async seek(battleId: string, version: number): Promise<Replay> {
    const replay = this.from(battleId, await this.snapshots.latest(battleId, version));
    await this.play(replay, version);
    return replay;
  }

  /** Folds on to `until`, showing `visit` each event with the replay just after it. */
  async play(
    replay: Replay,
    until: number,
    visit?: (envelope: Envelope, stored: StoredEvent) => void,
  ): Promise<void> {
    for await (const page of this.log.pages(replay.battleId, replay.version, until)) {
      for (const stored of page) {
        const envelope = replay.push(stored);
        visit?.(envelope, stored);
      }
    }
  }
}
