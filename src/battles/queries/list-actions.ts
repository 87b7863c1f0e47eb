import { Query, QueryHandler } from '@nestjs/cqrs';
import type { IQueryHandler } from '@nestjs/cqrs';
import { isBotsTurn } from '@skald/engine';
import type { Caller } from '../../requests/caller';
import type { JsonText } from '../../requests/json-text';
import { BattleReader } from '../reading/battle-reader';

export class ListActions extends Query<JsonText> {
  constructor(
    readonly caller: Caller,
    readonly battleId: string,
  ) {
    super();
  }
}

@QueryHandler(ListActions)
export class ListActionsHandler implements IQueryHandler<ListActions> {
  constructor(private readonly reader: BattleReader) {}

  execute({ battleId, caller }: ListActions): Promise<JsonText> {
    return this.reader.open(caller, battleId).at(undefined, ({ battle, ruleset, content }) => {
      const { state, version } = battle;
      const legal = ruleset.actions(state, content);
      // Only what this caller can post back: not a bot's moves, and for a seat not another team's.
      const mayActFor = (teamId: string | null | undefined): boolean =>
        caller.role === 'seat'
          ? teamId === caller.teamId
          : !(isBotsTurn(battle) && teamId === state.activeTeamId);
      const actions = legal.actions.filter((action) => mayActFor(ruleset.teamOf(state, action)));
      return JSON.stringify({
        version,
        actions,
        targets: mayActFor(state.activeTeamId) ? legal.targets : undefined,
      });
    });
  }
}
