import { Query, QueryHandler } from '@nestjs/cqrs';
import type { IQueryHandler } from '@nestjs/cqrs';
import { Rulesets, withSender } from '@skald/engine';
import { BattleReader } from '../battles/reading/battle-reader';
import { ContentLibrary } from '../content/content-library';
import { claimOf } from '../requests/caller';
import type { Caller } from '../requests/caller';
import type { JsonText } from '../requests/json-text';
import { forbidden, invalidField, parseOrReject } from '../requests/rejection';
import { Workers } from '../workers/workers';
import { oddsQuestionSchema, oddsSubjectSchema } from './odds-question';
import type { PositionQuestion } from './odds-question';

export class ComputeOdds extends Query<JsonText> {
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
    private readonly workers: Workers,
    rulesets: Rulesets,
  ) {
    this.subjectSchema = oddsSubjectSchema(rulesets);
  }

  async execute({ caller, body }: ComputeOdds): Promise<JsonText> {
    const subject = parseOrReject(this.subjectSchema, body ?? {});
    const newest = this.library.ruleset(subject.ruleset);
    const { matchUp } = newest;
    if (matchUp && !('battleId' in subject) && caller.role !== 'operator') {
      throw forbidden('this token may ask for odds only in its own battle');
    }
    const question = parseOrReject(oddsQuestionSchema(newest, subject), body);
    if ('battleId' in question) return this.inPosition(caller, question);
    const content = await this.library.chosen(newest, question);
    return this.workers.run('oddsOfMatchUp', { ruleset: newest, content }, question, claimOf(caller, ''));
  }

  /** By the rules that the battle pins. */
  private inPosition(caller: Caller, question: PositionQuestion): Promise<JsonText> {
    const battle = this.reader.open(caller, question.battleId, question.view);
    return battle.at(question.version, ['odds', question], (position, claim) => {
      const { ruleset } = position;
      if (question.ruleset !== ruleset.id) {
        throw invalidField('ruleset', `must be ${ruleset.id} for this battle`);
      }
      const command = withSender(
        ruleset,
        parseOrReject(ruleset.schemas.command, question.command, 'command'),
        caller.teamId,
      );
      return this.workers.run('oddsOfCommand', position, command, claim);
    });
  }
}
