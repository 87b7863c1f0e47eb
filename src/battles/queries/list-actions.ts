import { Query, QueryHandler } from '@nestjs/cqrs';
import type { IQueryHandler } from '@nestjs/cqrs';
import type { Caller } from '../../requests/caller';
import type { JsonText } from '../../requests/json-text';
import { Workers } from '../../workers/workers';
import { BattleReader } from '../reading/battle-reader';

export class ListActions extends Query<JsonText> {
  constructor(
    readonly caller: Caller,
    readonly battleId: string,
    readonly view?: string,
  ) {
    super();
  }
}

@QueryHandler(ListActions)
export class ListActionsHandler implements IQueryHandler<ListActions> {
  constructor(
    private readonly reader: BattleReader,
    private readonly workers: Workers,
  ) {}

  execute({ battleId, caller, view }: ListActions): Promise<JsonText> {
    return this.reader
      .open(caller, battleId, view)
      .at(undefined, 'actions', (position, claim) =>
        this.workers.isCostly('listActions', position)
          ? this.workers.run('listActions', position, caller.teamId, claim)
          : this.workers.runHere('listActions', position, caller.teamId),
      );
  }
}
