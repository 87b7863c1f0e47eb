import { Query, QueryHandler } from '@nestjs/cqrs';
import type { IQueryHandler } from '@nestjs/cqrs';
import type { Caller } from '../../requests/caller';
import { WholeNumber } from '../../requests/fields';
import { withState } from '../../requests/json-text';
import type { JsonText } from '../../requests/json-text';
import { BattleReader } from '../reading/battle-reader';
import { Stalls } from '../stalls/stalls';
import { viewOf } from './battle-view';

export class AtVersionDto {
  @WholeNumber({ min: 1, inText: true, description: 'Just after this event, rather than now' })
  readonly version?: number;
}

export class GetBattle extends Query<JsonText> {
  constructor(
    readonly caller: Caller,
    readonly battleId: string,
    readonly version: number | undefined,
  ) {
    super();
  }
}

@QueryHandler(GetBattle)
export class GetBattleHandler implements IQueryHandler<GetBattle> {
  constructor(
    private readonly reader: BattleReader,
    private readonly stalls: Stalls,
  ) {}

  async execute({ caller, battleId, version }: GetBattle): Promise<JsonText> {
    const battle = this.reader.open(caller, battleId);
    const view = await battle.at(version, 'state', (position) => withState(viewOf(position.battle)));
    if (version !== undefined || !this.stalls.mayHave(battleId)) return view;
    const stalled = (await this.stalls.of([await battle.head()], caller)).get(battleId);
    return stalled ? `{"stalled":${JSON.stringify(stalled)},${view.slice(1)}` : view;
  }
}
