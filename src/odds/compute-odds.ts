import { Query, QueryHandler } from '@nestjs/cqrs';
import type { IQueryHandler } from '@nestjs/cqrs';
import type { Refusal, Ruleset, RulesetTypes } from '@skald/engine';
import { tactics, tacticsOdds } from '@skald/tactics';
import { wargame, wargameCommandOdds, wargameOdds } from '@skald/wargame';
import type { WargameContent } from '@skald/wargame';
import { z } from 'zod';
import { requireAccessTo } from '../access/caller';
import type { Caller } from '../access/caller';
import { Positions } from '../battles/queries/positions';
import { ContentLibrary } from '../content/content-library';
import { requireUuid } from '../http/ids';
import { accepted, forbidden, invalidField, shaped } from '../http/problem';
import { tacticsPositionSchema, wargameMatchupSchema, wargamePositionSchema } from './odds-schemas';
import type { Odds, PositionQuestion } from './odds-schemas';

const kindSchema = z.object({ ruleset: z.enum([tactics.id, wargame.id]), battleId: z.unknown().optional() });

export class ComputeOdds extends Query<Odds> {
  constructor(
    readonly body: unknown,
    readonly caller: Caller,
  ) {
    super();
  }
}

/** Odds are computed over every way that the dice could fall. They never see a battle's seed. */
@QueryHandler(ComputeOdds)
export class ComputeOddsHandler implements IQueryHandler<ComputeOdds> {
  constructor(
    private readonly positions: Positions,
    private readonly library: ContentLibrary,
  ) {}

  async execute({ body, caller }: ComputeOdds): Promise<Odds> {
    const { ruleset, battleId } = shaped(kindSchema, body ?? {});
    if (ruleset === tactics.id) {
      return this.inPosition(tactics, shaped(tacticsPositionSchema, body), caller, tacticsOdds);
    }
    if (battleId !== undefined) {
      return this.inPosition(wargame, shaped(wargamePositionSchema, body), caller, wargameCommandOdds);
    }

    if (caller.role !== 'operator') throw forbidden('this token may ask for odds only in its own battle');
    const matchup = shaped(wargameMatchupSchema, body);
    const content = await this.library.chosen(wargame, matchup.contentHash);
    return accepted(wargameOdds(matchup, content.compiled as WargameContent));
  }

  private inPosition<T extends RulesetTypes>(
    ruleset: Ruleset<T>,
    { battleId, version, command }: PositionQuestion<T>,
    caller: Caller,
    oddsOf: (state: T['state'], content: T['content'], command: T['command']) => Odds | Refusal,
  ): Promise<Odds> {
    requireAccessTo(caller, battleId);
    return this.positions.read(requireUuid('battle', battleId), version, ({ battle, content }) => {
      if (battle.ruleset !== ruleset.id) {
        throw invalidField('ruleset', `must be ${battle.ruleset} for this battle`);
      }
      return accepted(oddsOf(battle.state, content, command));
    });
  }
}
