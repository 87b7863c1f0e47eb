import { Query, QueryHandler } from '@nestjs/cqrs';
import type { IQueryHandler } from '@nestjs/cqrs';
import { exportHeading, WHOLE_TRUTH } from '@skald/engine';
import { parseEnvelope } from '../battles/log/replay';
import { BattleReader } from '../battles/reading/battle-reader';
import { claimOf } from '../requests/caller';
import type { Caller } from '../requests/caller';
import { SpareTime } from '../scheduling/spare-time';
import { Keyring } from '../secrets/keyring';
import { exportText } from './export-text';

/** The export's JSON, in pieces. */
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
    const parts = {
      heading: exportHeading(head, battle.audienceAt(head)),
      content: (await battle.contentOf(head)).text,
      pages: battle.pages(head, 0),
      receiptAfter: (last: string) =>
        parseEnvelope(last)?.signature ? undefined : this.keyring.newest.signingKey.receipt(head),
    };
    return exportText(parts, () => this.spareTime.step(claimOf(caller, battleId)));
  }
}
