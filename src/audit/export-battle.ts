import { Query, QueryHandler } from '@nestjs/cqrs';
import type { IQueryHandler } from '@nestjs/cqrs';
import { EXPORT_FORMAT, Rulesets } from '@skald/engine';
import type { PinnedContent } from '@skald/engine';
import { LiveBattles } from '../battles/live/live-battles';
import type { BattleHead } from '../battles/live/live-battles';
import { BattleLog } from '../battles/log/battle-log';
import { parseEnvelope } from '../battles/log/replay';
import { ContentLibrary } from '../content/content-library';
import { Keyring } from '../secrets/keyring';

/** The export's JSON, in pieces. Each event has a line of its own, so that it can be searched and compared. */
export class ExportBattle extends Query<AsyncIterable<string>> {
  constructor(readonly battleId: string) {
    super();
  }
}

@QueryHandler(ExportBattle)
export class ExportBattleHandler implements IQueryHandler<ExportBattle> {
  constructor(
    private readonly battles: LiveBattles,
    private readonly log: BattleLog,
    private readonly library: ContentLibrary,
    private readonly rulesets: Rulesets,
    private readonly keyring: Keyring,
  ) {}

  async execute({ battleId }: ExportBattle): Promise<AsyncIterable<string>> {
    const head = await this.battles.head(battleId);
    return this.pieces(head, await this.library.pinnedBy(this.rulesets.pinnedBy(head), head));
  }

  private async *pieces(head: BattleHead, content: PinnedContent): AsyncGenerator<string> {
    yield `${JSON.stringify(EXPORT_FORMAT).slice(0, -1)},\n"content":${content.text},\n"events":[`;
    let last = '';
    for await (const page of this.log.pages(head.battleId, 0, head.version)) {
      yield (last === '' ? '\n' : ',\n') + page.map(({ data }) => data).join(',\n');
      last = page.at(-1)?.data ?? last;
    }
    if (parseEnvelope(last)?.signature) yield '\n]}\n';
    else yield `\n],\n"receipt":${JSON.stringify(this.keyring.newest.signingKey.receipt(head))}}\n`;
  }
}
