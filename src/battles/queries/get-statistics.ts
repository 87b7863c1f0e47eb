import { Query, QueryHandler } from '@nestjs/cqrs';
import type { IQueryHandler } from '@nestjs/cqrs';
import { isLifecycleEvent } from '@skald/engine';
import type { BattleStatistics } from '@skald/engine';
import type { Caller } from '../../requests/caller';
import { Rejection } from '../../requests/rejection';
import { BattleReader } from '../reading/battle-reader';

export class GetStatistics extends Query<BattleStatistics> {
  constructor(
    readonly caller: Caller,
    readonly battleId: string,
  ) {
    super();
  }
}

@QueryHandler(GetStatistics)
export class GetStatisticsHandler implements IQueryHandler<GetStatistics> {
  constructor(private readonly reader: BattleReader) {}

  async execute({ caller, battleId }: GetStatistics): Promise<BattleStatistics> {
    const battle = this.reader.open(caller, battleId);
    const head = await battle.head();
    const tally = battle.rulesOf(head).statistics();
    for await (const page of battle.foldedPages(0, head.version)) {
      for (const { envelope, state } of page) {
        if (!isLifecycleEvent(envelope)) tally.record(envelope, state);
        if (envelope.version === head.version) return tally.report(state);
      }
    }
    throw new Rejection('conflict', 'log-tampered', `the log of battle ${battleId} was cut short`);
  }
}
