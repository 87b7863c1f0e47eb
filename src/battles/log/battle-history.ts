import { Injectable } from '@nestjs/common';
import { Rulesets } from '@skald/engine';
import type { Battle, Envelope } from '@skald/engine';
import { invalidField, Rejection } from '../../requests/rejection';
import type { Claim } from '../../scheduling/fair-queue';
import { Keyring } from '../../secrets/keyring';
import { BattleLog } from './battle-log';
import { parseEnvelope, Replay } from './replay';
import type { Snapshot } from './replay';
import { Snapshots } from './snapshots';

type Head = Pick<Battle, 'battleId' | 'version'>;

export function requireVersion({ version: latest }: Head, version: number): void {
  if (version <= latest) return;
  throw new Rejection(
    'not-found',
    'version-not-found',
    `there is no version ${version}: the battle is at version ${latest}`,
  );
}

/** A battle's past, folded from the store in spare time. */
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
  async seek(battleId: string, version: number, claim: Claim = { owner: battleId }): Promise<Replay> {
    const replay = this.from(battleId, await this.snapshots.latest(battleId, version));
    await this.play(replay, version, undefined, claim);
    return replay;
  }

  /**
   * The battle at the end of the command that `version` is part of, which is the nearest place to play on from.
   * Its state was made by its own rules, so no others may play on.
   */
  async forkPoint(
    head: Head & Pick<Battle, 'rulesVersion'>,
    { version = head.version, rulesVersion = head.rulesVersion }: { version?: number; rulesVersion?: number },
  ): Promise<Battle> {
    if (rulesVersion !== head.rulesVersion) {
      throw invalidField('rulesVersion', `must be ${head.rulesVersion} for this battle, or be left out`);
    }
    requireVersion(head, version);
    const { battle } = await this.seek(head.battleId, await this.endOfCommand(head, version));
    if (battle.state.status === 'active') return battle;
    throw new Rejection(
      'refused',
      'battle-ended',
      `the fight is over by the end of the command at version ${version}`,
    );
  }

  /** Folds on to `until`, showing `visit` each event with the replay just after it. */
  async play(
    replay: Replay,
    until: number,
    visit?: (envelope: Envelope) => void,
    claim: Claim = { owner: replay.battleId },
  ): Promise<void> {
    for await (const page of this.log.pages(replay.battleId, replay.version, until, claim)) {
      for (const stored of page) {
        const envelope = replay.push(stored);
        visit?.(envelope);
      }
    }
  }

  private async endOfCommand(head: Head, version: number): Promise<number> {
    for await (const page of this.log.pages(head.battleId, version, head.version)) {
      const next = page.find(({ data }) => parseEnvelope(data)?.command);
      if (next) return next.version - 1;
    }
    return head.version;
  }
}
