import { Query, QueryHandler } from '@nestjs/cqrs';
import type { IQueryHandler } from '@nestjs/cqrs';
import { Rulesets } from '@skald/engine';
import type { Ruleset } from '@skald/engine';
import { BattleReader } from '../battles/reading/battle-reader';
import { ContentLibrary } from '../content/content-library';
import type { Caller } from '../requests/caller';
import { accepted, forbidden, invalidField, Rejection, shaped } from '../requests/rejection';
import { oddsQuestionSchema, oddsSubjectSchema } from './odds-question';
import type { PositionQuestion } from './odds-question';

export class ComputeOdds extends Query<object> {
  constructor(
    readonly caller: Caller,
    readonly body: unknown,
  ) {
    super();
  }
}

/** Odds are computed over every way that the dice could fall. They never see a battle's seed. */
@QueryHandler(ComputeOdds)
export class ComputeOddsHandler implements IQueryHandler<ComputeOdds> {
  private readonly subjectSchema;

  constructor(
    private readonly reader: BattleReader,
    private readonly library: ContentLibrary,
    rulesets: Rulesets,
  ) {
    this.subjectSchema = oddsSubjectSchema(rulesets);
  }

  async execute({ caller, body }: ComputeOdds): Promise<object> {
    const subject = shaped(this.subjectSchema, body ?? {});
    const newest = this.library.ruleset(subject.ruleset);
    const { matchUp } = newest;
    if (matchUp && !('battleId' in subject) && caller.role !== 'operator') {
      throw forbidden('this token may ask for odds only in its own battle');
    }
    const question = shaped(oddsQuestionSchema(newest, subject), body);
    if ('battleId' in question) return this.inPosition(caller, question);
    const content = await this.library.chosen(newest, question.contentHash);
    return accepted(matchUp?.odds(question, content.compiled) ?? noOdds(newest));
  }

  /** By the rules that the battle pins. */
  private inPosition(caller: Caller, question: PositionQuestion): Promise<object> {
    return this.reader
      .open(caller, question.battleId)
      .at(question.version, ({ battle, ruleset, content }) => {
        if (question.ruleset !== ruleset.id) {
          throw invalidField('ruleset', `must be ${ruleset.id} for this battle`);
        }
        const command = shaped(ruleset.schemas.command, question.command, 'command');
        return accepted(ruleset.odds?.(battle.state, content, command) ?? noOdds(ruleset));
      });
  }
}

function noOdds({ id }: Ruleset): Rejection {
  return new Rejection('refused', 'no-odds', `${id} computes no odds`);
}
