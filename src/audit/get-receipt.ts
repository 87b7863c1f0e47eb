import { Query, QueryHandler } from '@nestjs/cqrs';
import type { IQueryHandler } from '@nestjs/cqrs';
import type { Receipt } from '@skald/engine';
import { BattleReader } from '../battles/reading/battle-reader';
import type { Caller } from '../requests/caller';
import { Keyring } from '../secrets/keyring';

export class GetReceipt extends Query<Receipt> {
  constructor(
    readonly caller: Caller,
    readonly battleId: string,
  ) {
    super();
  }
}

@QueryHandler(GetReceipt)
export class GetReceiptHandler implements IQueryHandler<GetReceipt> {
  constructor(
    private readonly reader: BattleReader,
    private readonly keyring: Keyring,
  ) {}

  async execute({ caller, battleId }: GetReceipt): Promise<Receipt> {
    return this.keyring.newest.signingKey.receipt(await this.reader.open(caller, battleId).head());
  }
}
