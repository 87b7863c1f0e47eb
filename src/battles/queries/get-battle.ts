import { Query, QueryHandler } from '@nestjs/cqrs';
import type { IQueryHandler } from '@nestjs/cqrs';
import { turnDeadlineOf } from '@skald/engine';
import type { Battle } from '@skald/engine';
import { withState } from '../../http/json-text';
import type { JsonText, WithState } from '../../http/json-text';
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

export function viewOf(battle: Battle): WithState {
  const { battleId, ruleset, practice, metadata, contentHash, version, hash, state } = battle;
  const fork = battle.fork && { parentId: battle.fork.parentId, parentVersion: battle.fork.parentVersion };
  const deadline = turnDeadlineOf(battle);
  const turnDeadline = deadline === null ? null : new Date(deadline).toISOString();
  return { battleId, ruleset, practice, metadata, contentHash, fork, version, hash, turnDeadline, state };
}
