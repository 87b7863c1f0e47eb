import { Query, QueryHandler } from '@nestjs/cqrs';
import type { IQueryHandler } from '@nestjs/cqrs';
import { isLifecycleEvent } from '@skald/engine';
import type { Caller } from '../../requests/caller';
import type { JsonText } from '../../requests/json-text';
import { Rejection } from '../../requests/rejection';
import type { BattleHead } from '../live/live-battles';
import { BattleReader } from '../reading/battle-reader';
import type { OpenBattle } from '../reading/open-battle';

export class GetStatistics extends Query<JsonText> {
  constructor(
    readonly caller: Caller,
    readonly battleId: string,
    readonly view?: string,
  ) {
    super();
  }
}

@QueryHandler(GetStatistics)
export class GetStatisticsHandler implements IQueryHandler<GetStatistics> {
  constructor(private readonly reader: BattleReader) {}

  async execute({ caller, battleId, view }: GetStatistics): Promise<JsonText> {
    const battle = this.reader.open(caller, battleId, view);
    const head = await battle.head();
    return battle.upTo(head, 'statistics', (shared) => statisticsOf(shared, head));
  }
}

async function statisticsOf(battle: OpenBattle, head: BattleHead): Promise<JsonText> {
  const tally = battle.rulesOf(head).statistics();
  for await (const page of battle.foldedPages(head, 0)) {
    for (const { envelope, state } of page) {
      if (!isLifecycleEvent(envelope)) tally.record(envelope, state);
      if (envelope.version === head.version) return JSON.stringify(tally.report(state));
    }
  }
  throw new Rejection('conflict', 'log-tampered', `the log of battle ${head.battleId} was cut short`);
}
