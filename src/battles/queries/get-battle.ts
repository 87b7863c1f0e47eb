import { Query, QueryHandler } from '@nestjs/cqrs';
import type { IQueryHandler } from '@nestjs/cqrs';
import type { Caller } from '../../requests/caller';
import { WholeNumber } from '../../requests/fields';
import { withState } from '../../requests/json-text';
import type { JsonText } from '../../requests/json-text';
import { BattleReader } from '../reading/battle-reader';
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
  constructor(private readonly reader: BattleReader) {}

  execute({ caller, battleId, version }: GetBattle): Promise<JsonText> {
    return this.reader.open(caller, battleId).at(version, ({ battle }) => withState(viewOf(battle)));
  }
}
