import { Query, QueryHandler } from '@nestjs/cqrs';
import type { IQueryHandler } from '@nestjs/cqrs';
import { canonicalJson } from '@skald/engine';
import type { Caller } from '../../requests/caller';
import type { JsonText } from '../../requests/json-text';
import { notFound } from '../../requests/rejection';
import { Rosters } from '../commands/rosters';
import { BattleReader } from '../reading/battle-reader';

export class ExamineCombatant extends Query<JsonText> {
  constructor(
    readonly caller: Caller,
    readonly battleId: string,
    readonly combatantId: string,
    readonly version: number | undefined,
    readonly view?: string,
  ) {
    super();
  }
}

@QueryHandler(ExamineCombatant)
export class ExamineCombatantHandler implements IQueryHandler<ExamineCombatant> {
  constructor(
    private readonly reader: BattleReader,
    private readonly rosters: Rosters,
  ) {}

  async execute({ caller, battleId, combatantId, version, view }: ExamineCombatant): Promise<JsonText> {
    const opened = this.reader.open(caller, battleId, view);
    const text = await opened.at(version, ['combatant', combatantId], ({ battle, ruleset, content }) => {
      const examination = ruleset.examine(battle.state, content.compiled, combatantId);
      if (!examination) throw notFound('combatant', combatantId, ` at version ${battle.version}`);
      return canonicalJson(examination);
    });
    return this.rosters.of((await opened.head()).ruleset).examine(text, caller);
  }
}
