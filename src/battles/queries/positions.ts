import { Injectable } from '@nestjs/common';
import type { Battle, Ruleset } from '@skald/engine';
import { ContentLibrary } from '../../content/content-library';
import { WholeNumber } from '../../http/fields';
import { LiveBattles } from '../live/live-battles';
import { BattleHistory, requireVersion } from '../log/battle-history';

export class AtVersionDto {
  @WholeNumber({ min: 1, inText: true, description: 'Just after this event, rather than now' })
  readonly version?: number;
}

export interface Position {
  readonly battle: Battle;
  readonly ruleset: Ruleset;
  readonly content: unknown;
}

/** Lets queries look at a battle as it is now, or as it was at any version. */
@Injectable()
export class Positions {
  constructor(
    private readonly battles: LiveBattles,
    private readonly history: BattleHistory,
    private readonly library: ContentLibrary,
  ) {}

  /** `read` may be looking at the live state, so its result must share nothing with it. */
  async read<Result>(
    battleId: string,
    version: number | undefined,
    read: (position: Position) => Result,
  ): Promise<Result> {
    const look = async ({ battle, ruleset }: Omit<Position, 'content'>): Promise<Result> =>
      read({ battle, ruleset, content: (await this.library.pinnedBy(ruleset, battle)).compiled });
    if (version === undefined) return this.battles.use(battleId, look);
    requireVersion(await this.battles.head(battleId), version);
    return look(await this.history.seek(battleId, version));
  }
}
