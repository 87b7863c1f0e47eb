import { Query, QueryHandler } from '@nestjs/cqrs';
import type { IQueryHandler } from '@nestjs/cqrs';
import type { Receipt } from '@skald/engine';
import { LiveBattles } from '../battles/live/live-battles';
import { Keyring } from '../secrets/keyring';

export class GetReceipt extends Query<Receipt> {
  constructor(readonly battleId: string) {
    super();
  }
}

@QueryHandler(GetReceipt)
export class GetReceiptHandler implements IQueryHandler<GetReceipt> {
  constructor(
    private readonly battles: LiveBattles,
    private readonly keyring: Keyring,
  ) {}

  async execute({ battleId }: GetReceipt): Promise<Receipt> {
    return this.keyring.newest.signingKey.receipt(await this.battles.head(battleId));
  }
}
