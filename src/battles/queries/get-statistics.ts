import { Query, QueryHandler } from '@nestjs/cqrs';
import type { IQueryHandler } from '@nestjs/cqrs';
import { isLifecycleEvent } from '@skald/engine';
import type { BattleStatistics } from '@skald/engine';
import { LiveBattles } from '../live/live-battles';
import { BattleHistory } from '../log/battle-history';

export class GetStatistics extends Query<BattleStatistics> {
  constructor(readonly battleId: string) {
    super();
  }
}

@QueryHandler(GetStatistics)
export class GetStatisticsHandler implements IQueryHandler<GetStatistics> {
  constructor(
    private readonly battles: LiveBattles,
    private readonly history: BattleHistory,
  ) {}

  async execute({ battleId }: GetStatistics): Promise<BattleStatistics> {
    const head = await this.battles.head(battleId);
    const tally = this.history.rulesets.pinnedBy(head).statistics();
    const replay = this.history.from(battleId);
    await this.history.play(replay, head.version, (envelope) => {
      if (!isLifecycleEvent(envelope)) tally.record(envelope, replay.battle.state);
    });
    return tally.report(replay.battle.state);
  }
}
