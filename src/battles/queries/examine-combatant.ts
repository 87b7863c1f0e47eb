import { Query, QueryHandler } from '@nestjs/cqrs';
import type { IQueryHandler } from '@nestjs/cqrs';
import { canonicalJson } from '@skald/engine';
import type { JsonText } from '../../http/json-text';
import { notFound } from '../../http/problem';
import { Positions } from './positions';

export class ExamineCombatant extends Query<JsonText> {
  constructor(
    readonly battleId: string,
    readonly combatantId: string,
    readonly version: number | undefined,
  ) {
    super();
  }
}

@QueryHandler(ExamineCombatant)
export class ExamineCombatantHandler implements IQueryHandler<ExamineCombatant> {
  constructor(private readonly positions: Positions) {}

  execute({ battleId, combatantId, version }: ExamineCombatant): Promise<JsonText> {
    return this.positions.read(battleId, version, ({ battle, ruleset, content }) => {
      const examination = ruleset.examine(battle.state, content, combatantId);
      if (!examination) throw notFound('combatant', combatantId, ` at version ${battle.version}`);
      return canonicalJson(examination);
    });
  }
}
