import { Query, QueryHandler } from '@nestjs/cqrs';
import type { IQueryHandler } from '@nestjs/cqrs';
import { exportHeading, WHOLE_TRUTH } from '@skald/engine';
import type { PinnedContent } from '@skald/engine';
import type { BattleHead } from '../battles/live/live-battles';
import { parseEnvelope } from '../battles/log/replay';
import { BattleReader } from '../battles/reading/battle-reader';
import type { OpenBattle } from '../battles/reading/open-battle';
import { claimOf } from '../requests/caller';
import type { Caller } from '../requests/caller';
import type { Claim } from '../scheduling/fair-queue';
import { SpareTime } from '../scheduling/spare-time';
import { Keyring } from '../secrets/keyring';

/** By code points, since each piece is encoded by itself. */
const CONTENT_PIECE = /.{1,32768}/gsu;

/** The export's JSON, in pieces. Each event has a line of its own, so that it can be searched and compared. */
export class ExportBattle extends Query<AsyncIterable<string>> {
  constructor(
    readonly caller: Caller,
    readonly battleId: string,
    readonly view?: string,
  ) {
    super();
  }
}

@QueryHandler(ExportBattle)
export class ExportBattleHandler implements IQueryHandler<ExportBattle> {
  constructor(
    private readonly reader: BattleReader,
    private readonly keyring: Keyring,
    private readonly spareTime: SpareTime,
  ) {}

  async execute({ caller, battleId, view }: ExportBattle): Promise<AsyncIterable<string>> {
    const own = this.reader.open(caller, battleId, view);
    const head = await own.head();
    const isRevealed = head.hasSecrets && head.endedAt !== null;
    const battle = isRevealed ? this.reader.open(caller, battleId, WHOLE_TRUTH) : own;
    return this.pieces(battle, head, await battle.contentOf(head), claimOf(caller, battleId));
  }

  private async *pieces(
    battle: OpenBattle,
    head: BattleHead,
    content: PinnedContent,
    claim: Claim,
  ): AsyncGenerator<string> {
    yield `${JSON.stringify(exportHeading(head, battle.audienceAt(head))).slice(0, -1)},\n"content":`;
    for (const [piece] of content.text.matchAll(CONTENT_PIECE)) {
      await this.spareTime.step(claim);
      yield piece;
    }
    yield ',\n"events":[';
    let last = '';
    for await (const page of battle.pages(head, 0)) {
      yield (last === '' ? '\n' : ',\n') + page.map(({ data }) => data).join(',\n');
      last = page.at(-1)?.data ?? last;
    }
    if (parseEnvelope(last)?.signature) yield '\n]}\n';
    else yield `\n],\n"receipt":${JSON.stringify(this.keyring.newest.signingKey.receipt(head))}}\n`;
  }
}
