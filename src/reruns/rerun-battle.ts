import { Query, QueryHandler } from '@nestjs/cqrs';
import type { IQueryHandler } from '@nestjs/cqrs';
import type { PinnedContent, RerunReport, Ruleset } from '@skald/engine';
import { BattleReader } from '../battles/reading/battle-reader';
import type { ContentChoice } from '../content/content-choice';
import { ContentLibrary } from '../content/content-library';
import type { Caller } from '../requests/caller';
import { Rejection } from '../requests/rejection';
import { Workers } from '../workers/workers';

/** Makes the content of a rerun from the battle's own. */
export type Patch = (ruleset: Ruleset, recorded: PinnedContent) => PinnedContent;

export class RerunBattle extends Query<RerunReport> {
  constructor(
    readonly caller: Caller,
    readonly battleId: string,
    readonly content: ContentChoice | Patch,
  ) {
    super();
  }
}

@QueryHandler(RerunBattle)
export class RerunBattleHandler implements IQueryHandler<RerunBattle> {
  constructor(
    private readonly reader: BattleReader,
    private readonly library: ContentLibrary,
    private readonly workers: Workers,
  ) {}

  async execute({ caller, battleId, content: asked }: RerunBattle): Promise<RerunReport> {
    const battle = this.reader.open(caller, battleId);
    const head = await battle.head();
    if (head.endedAt === null) {
      throw new Rejection('refused', 'battle-not-ended', 'only a battle that has ended can be rerun');
    }
    const [ruleset, recorded] = [battle.rulesOf(head), await battle.contentOf(head)];
    const content =
      typeof asked === 'function' ? asked(ruleset, recorded) : await this.library.chosen(ruleset, asked);
    const texts: string[] = [];
    for await (const page of battle.pages(head, 0)) texts.push(...page.map(({ data }) => data));
    // However many battles are rerun at once, they take one thread.
    const claim = { owner: 'reruns', signal: caller.signal };
    return this.workers.run(
      'rerunBattle',
      { ruleset, content },
      { texts, recordedText: recorded.text },
      claim,
    );
  }
}
