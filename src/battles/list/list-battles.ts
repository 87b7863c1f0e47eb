import { Inject } from '@nestjs/common';
import { Query, QueryHandler } from '@nestjs/cqrs';
import type { IQueryHandler } from '@nestjs/cqrs';
import { Rulesets } from '@skald/engine';
import { z } from 'zod';
import type { GameContent } from '../../content/game-content';
import { GAME_CONTENT, READ_MODELS } from '../../injection';
import { OPERATOR } from '../../requests/caller';
import { Cursor, PageLimit, requireRulesetId } from '../../requests/fields';
import type { ReadModels } from '../../storage/read-models';
import { stallSchema } from '../stalls/stall';
import { Stalls } from '../stalls/stalls';
import { BattleFilterDto, ORIGINS, selectBattles } from './battle-filter';
import type { BattleRow } from './battle-filter';
import type { Listing } from './battle-list.projection';
import { withRulebookAsHash } from './rulebook-filter';

export class ListBattlesDto extends BattleFilterDto {
  @Cursor(/^\d{1,15}-\d{1,15}$/)
  readonly cursor?: string;

  @PageLimit()
  readonly limit: number = 50;
}

export const battlePageSchema = z
  .object({
    battles: z.array(
      z.object({
        battleId: z.string(),
        ruleset: z.string(),
        status: z.enum(['active', 'ended']),
        winner: z.string().nullable().optional(),
        winners: z
          .array(z.string())
          .readonly()
          .optional()
          .describe('Where teams have allies: all who have won'),
        closed: z.boolean(),
        version: z.int(),
        createdAt: z.string(),
        closedAt: z.string().optional(),
        contentHash: z.string(),
        origin: z.enum(ORIGINS),
        practice: z.boolean(),
        teams: z.array(z.string()).readonly(),
        characterIds: z.array(z.string()).readonly(),
        metadata: z.record(z.string(), z.string()),
        stalled: stallSchema.optional(),
      }),
    ),
    next: z.string().nullable().describe('The next `cursor`'),
  })
  .meta({ id: 'BattlePage' });
export type BattlePage = z.infer<typeof battlePageSchema>;

export class ListBattles extends Query<BattlePage> {
  constructor(readonly filter: ListBattlesDto) {
    super();
  }
}

@QueryHandler(ListBattles)
export class ListBattlesHandler implements IQueryHandler<ListBattles> {
  constructor(
    @Inject(READ_MODELS) private readonly db: ReadModels,
    @Inject(GAME_CONTENT) private readonly game: GameContent,
    private readonly rulesets: Rulesets,
    private readonly stalls: Stalls,
  ) {}

  async execute({ filter }: ListBattles): Promise<BattlePage> {
    const { ruleset, cursor, limit } = filter;
    requireRulesetId(this.rulesets, ruleset);
    const [createdAt = 0, seq = 0] = cursor?.split('-').map(Number) ?? [];
    const after = cursor === undefined ? undefined : { created_at: createdAt, seq };
    const rows = await selectBattles(
      this.db,
      withRulebookAsHash(filter, this.game.rulebooks),
      after,
      limit + 1,
    );

    const last = rows.length > limit ? rows[limit - 1] : undefined;
    const entries = rows.slice(0, limit).map(entryOf);
    const stalls = await this.stalls.of(entries, OPERATOR);
    return {
      battles: entries.map((entry) => ({ ...entry, stalled: stalls.get(entry.battleId) })),
      next: last ? `${last.created_at}-${last.seq}` : null,
    };
  }
}

function entryOf(row: BattleRow): BattlePage['battles'][number] {
  const { battle_id: battleId, ruleset, status, winner, version } = row;
  const createdAt = new Date(row.created_at).toISOString();
  return {
    battleId,
    ruleset,
    status,
    ...(status === 'ended' && { winner }),
    closed: row.closed_at !== null,
    version,
    createdAt,
    ...(row.closed_at !== null && { closedAt: new Date(row.closed_at).toISOString() }),
    contentHash: row.content_hash,
    ...(JSON.parse(row.listing) as Listing),
  };
}
