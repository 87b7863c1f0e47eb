import { Query, QueryHandler } from '@nestjs/cqrs';
import type { IQueryHandler } from '@nestjs/cqrs';
import { EXPORT_FORMAT } from '@skald/engine';
import type { PinnedContent } from '@skald/engine';
import type { BattleHead } from '../battles/live/live-battles';
import { parseEnvelope } from '../battles/log/replay';
import { BattleReader } from '../battles/reading/battle-reader';
import type { OpenBattle } from '../battles/reading/battle-reader';
import type { Caller } from '../requests/caller';
import { Keyring } from '../secrets/keyring';

/** The export's JSON, in pieces. Each event has a line of its own, so that it can be searched and compared. */
export class ExportBattle extends Query<AsyncIterable<string>> {
  constructor(
    readonly caller: Caller,
    readonly battleId: string,
  ) {
    super();
  }
}

@QueryHandler(ExportBattle)
export class ExportBattleHandler implements IQueryHandler<ExportBattle> {
  constructor(
    private readonly reader: BattleReader,
    private readonly keyring: Keyring,
  ) {}

  async execute({ caller, battleId }: ExportBattle): Promise<AsyncIterable<string>> {
    const battle = this.reader.open(caller, battleId);
    const head = await battle.head();
    return this.pieces(battle, head, await battle.contentOf(head));
  }

  private async *pieces(
    battle: OpenBattle,
    head: BattleHead,
    content: PinnedContent,
  ): AsyncGenerator<string> {
    yield `${JSON.stringify(EXPORT_FORMAT).slice(0, -1)},\n"content":${content.text},\n"events":[`;
    let last = '';
    for await (const page of battle.pages(0, head.version)) {
      yield (last === '' ? '\n' : ',\n') + page.map(({ data }) => data).join(',\n');
      last = page.at(-1)?.data ?? last;
    }
    if (parseEnvelope(last)?.signature) yield '\n]}\n';
    else yield `\n],\n"receipt":${JSON.stringify(this.keyring.newest.signingKey.receipt(head))}}\n`;
  }
}
