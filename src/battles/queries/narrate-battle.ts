import { Query, QueryHandler } from '@nestjs/cqrs';
import type { IQueryHandler } from '@nestjs/cqrs';
import { logLine, proseOf } from '@skald/engine';
import { ContentLibrary } from '../../content/content-library';
import { LiveBattles } from '../live/live-battles';
import type { BattleHead } from '../live/live-battles';
import { BattleHistory } from '../log/battle-history';
import { BattleLog } from '../log/battle-log';

/** The fight as text, a line for each event after a version. It comes in pieces, since a fight can be long. */
export class NarrateBattle extends Query<AsyncIterable<string>> {
  constructor(
    readonly battleId: string,
    readonly after = 0,
  ) {
    super();
  }
}

@QueryHandler(NarrateBattle)
export class NarrateBattleHandler implements IQueryHandler<NarrateBattle> {
  constructor(
    private readonly battles: LiveBattles,
    private readonly history: BattleHistory,
    private readonly log: BattleLog,
    private readonly library: ContentLibrary,
  ) {}

  async execute({ battleId, after }: NarrateBattle): Promise<AsyncIterable<string>> {
    const head = await this.battles.head(battleId);
    const content = await this.library.pinnedBy(this.history.rulesets.pinnedBy(head), head);
    return this.lines(head, Math.min(after, head.version), content.compiled);
  }

  private async *lines(
    { battleId, version }: BattleHead,
    after: number,
    content: unknown,
  ): AsyncGenerator<string> {
    const replay = await this.history.seek(battleId, after);
    for await (const page of this.log.pages(battleId, after, version)) {
      const lines = page.map((stored) => {
        const envelope = replay.push(stored);
        return logLine(envelope.version, proseOf(replay.ruleset, content, replay.battle.state, envelope));
      });
      yield lines.join('');
    }
  }
}
