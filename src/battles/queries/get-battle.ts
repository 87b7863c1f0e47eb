import { Query, QueryHandler } from '@nestjs/cqrs';
import type { IQueryHandler } from '@nestjs/cqrs';
import { withState } from '../../http/json-text';
import type { JsonText } from '../../http/json-text';
import { viewOf } from './battle-view';
import { Positions } from './positions';

export class GetBattle extends Query<JsonText> {
  constructor(
    readonly battleId: string,
    readonly version: number | undefined,
  ) {
    super();
  }
}

@QueryHandler(GetBattle)
export class GetBattleHandler implements IQueryHandler<GetBattle> {
  constructor(private readonly positions: Positions) {}

  execute(query: GetBattle): Promise<JsonText> {
    return this.positions.read(query.battleId, query.version, ({ battle }) => withState(viewOf(battle)));
  }
}
