import { Query, QueryHandler } from '@nestjs/cqrs';
import type { IQueryHandler } from '@nestjs/cqrs';
import type { Caller } from '../../requests/caller';
import { WholeNumber } from '../../requests/fields';
import { withState } from '../../requests/json-text';
import type { JsonText } from '../../requests/json-text';
import { ViewDto } from '../reading/audiences';
import { BattleReader } from '../reading/battle-reader';
import { Stalls } from '../stalls/stalls';
import { viewOf } from './battle-view';

export class AtVersionDto extends ViewDto {
  @WholeNumber({ min: 1, inText: true, description: 'Just after this event, rather than now' })
  readonly version?: number;
}

export class GetBattle extends Query<JsonText> {
  constructor(
    readonly caller: Caller,
    readonly battleId: string,
    readonly version: number | undefined,
    readonly view?: string,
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

  async execute({ caller, battleId, version, view }: GetBattle): Promise<JsonText> {
    const battle = this.reader.open(caller, battleId, view);
    const text = await battle.at(version, 'state', (position) =>
      withState(viewOf(position.battle, caller.teamId)),
    );
    if (version !== undefined || !this.stalls.mayHave(battleId)) return text;
    const stalled = (await this.stalls.of([await battle.head()], caller)).get(battleId);
    return stalled ? `{"stalled":${JSON.stringify(stalled)},${text.slice(1)}` : text;
  }
}
