import { Query, QueryHandler } from '@nestjs/cqrs';
import type { IQueryHandler } from '@nestjs/cqrs';
import { wargame, wargameOdds } from '@skald/wargame';
import type { WargameContent } from '@skald/wargame';
import { requireAccessTo } from '../access/caller';
import type { Caller } from '../access/caller';
import { Positions } from '../battles/queries/positions';
import { ContentLibrary } from '../content/content-library';
import { requireUuid } from '../http/ids';
import { accepted, forbidden, invalidField, Problem, shaped } from '../http/problem';
import { oddsRequestSchemaFor, oddsSubjectSchema } from './odds-schemas';
import type { Odds, PositionQuestion } from './odds-schemas';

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
    const subject = shaped(oddsSubjectSchema, body ?? {});
    if (subject.ruleset === wargame.id && !('battleId' in subject) && caller.role !== 'operator') {
      throw forbidden('this token may ask for odds only in its own battle');
    }
    const question = shaped(oddsRequestSchemaFor(subject), body);
    if ('battleId' in question) return this.inPosition(question, caller);
    const content = await this.library.chosen(this.library.ruleset(wargame.id), question.contentHash);
    return accepted(wargameOdds(question, content.compiled as WargameContent));
  }

  /** By the rules that the battle pins. */
  private inPosition(question: PositionQuestion, caller: Caller): Promise<Odds> {
    const { battleId, version } = question;
    requireAccessTo(caller, battleId);
    return this.positions.read(requireUuid('battle', battleId), version, ({ battle, ruleset, content }) => {
      if (question.ruleset !== ruleset.id) {
        throw invalidField('ruleset', `must be ${ruleset.id} for this battle`);
      }
      if (!ruleset.odds) throw new Problem(422, 'no-odds', `${ruleset.id} computes no odds`);
      const command = shaped(ruleset.schemas.command, question.command, 'command');
      return accepted(ruleset.odds(battle.state, content, command)) as Odds;
    });
  }
}
