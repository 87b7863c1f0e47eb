import { Command, CommandHandler } from '@nestjs/cqrs';
import type { ICommandHandler } from '@nestjs/cqrs';
import { z } from 'zod';
import { BattleTokens } from '../../access/battle-tokens';
import { requireSeat } from '../../access/seats';
import { Id } from '../../requests/fields';
import type { Idempotency } from '../../requests/idempotency';
import { LiveBattles } from '../live/live-battles';

export class ReplaceTokenDto {
  @Id({ description: "The team whose seat gets a new token. Without it, the spectators' token is replaced" })
  readonly teamId?: string;
}

export const newTokenSchema = z
  .object({ token: z.string(), teamId: z.string().nullable() })
  .meta({ id: 'NewToken' });
export type NewToken = z.infer<typeof newTokenSchema>;

export class ReplaceToken extends Command<NewToken> {
  constructor(
    readonly battleId: string,
    readonly teamId: string | undefined,
    readonly idempotency: Idempotency | undefined,
  ) {
    super();
  }
}

@CommandHandler(ReplaceToken)
export class ReplaceTokenHandler implements ICommandHandler<ReplaceToken> {
  constructor(
    private readonly battles: LiveBattles,
    private readonly tokens: BattleTokens,
  ) {}

  async execute({ battleId, teamId, idempotency }: ReplaceToken): Promise<NewToken> {
    const { teams } = await this.battles.head(battleId);
    if (teamId !== undefined) requireSeat(teams, teamId);
    return { token: await this.tokens.replace(battleId, teamId, idempotency), teamId: teamId ?? null };
  }
}
