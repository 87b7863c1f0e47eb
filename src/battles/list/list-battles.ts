import { Inject } from '@nestjs/common';
import { Query, QueryHandler } from '@nestjs/cqrs';
import type { IQueryHandler } from '@nestjs/cqrs';
import { isStorable, Rulesets } from '@skald/engine';
import { sql } from 'kysely';
import { z } from 'zod';
import { READ_MODELS } from '../../injection';
import { OPERATOR } from '../../requests/caller';
import { OpenDto, unknownField } from '../../requests/dto';
import {
  Cursor,
  Id,
  isId,
  lastMomentOf,
  OneOf,
  PageLimit,
  requireRulesetId,
  RulesetId,
  Time,
} from '../../requests/fields';
import { invalidField, invalidRequest } from '../../requests/rejection';
import type { ReadModels, Tables } from '../../storage/read-models';
import { stallSchema } from '../stalls/stall';
import { IS_STILL_DUE, Stalls } from '../stalls/stalls';
import type { Listing } from './battle-list.projection';

const MAX_TAGS = 16;
const ORIGINS = ['created', 'forked', 'imported'] as const;

export const METADATA_FILTER = {
  type: 'object',
  propertyNames: { pattern: '^metadata\\.' },
  additionalProperties: { type: 'string' },
  maxProperties: MAX_TAGS,
};

/** Open, for the filters named `metadata.<key>`. */
export class ListBattlesDto extends OpenDto {
  @OneOf(['active', 'ended'])
  readonly status?: 'active' | 'ended';

  @OneOf(['true', 'false'], {
    description: 'Whether the server has a turn or rewards for it that keep failing',
  })
  readonly stalled?: 'true' | 'false';

  @RulesetId()
  readonly ruleset?: string;

  @OneOf(ORIGINS, {
    description: "A fork has its parent's metadata and characters, and `created` leaves it out",
  })
  readonly origin?: string;

  @Id({ description: 'Only battles that this character took part in' })
  readonly characterId?: string;

  @Time({ description: 'Only battles created at or after this time' })
  readonly from?: string;

  @Time({ description: 'Only battles created at or before this time' })
  readonly to?: string;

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
        version: z.int(),
        createdAt: z.string(),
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
    private readonly rulesets: Rulesets,
    private readonly stalls: Stalls,
  ) {}

  async execute({ filter }: ListBattles): Promise<BattlePage> {
    const { status, stalled, ruleset, from, to, cursor, limit } = filter;
    requireRulesetId(this.rulesets, ruleset);
    const [leading, ...others] = tagsIn(filter);
    // With a tag, its index is already in the list's order, so it leads; otherwise one of the battles' own does.
    const [createdAt, seq] = ['created_at', 'seq'].map((column) =>
      sql.ref(`${leading ? 'tag' : 'battles'}.${column}`),
    );
    const source = leading ? sql`battle_tags AS tag CROSS JOIN battles` : sql`battles`;
    const [afterTime, afterSeq] = cursor?.split('-').map(Number) ?? [];
    const conditions = [
      sql`1 = 1`,
      leading &&
        sql`tag.name = ${leading.name} AND tag.value = ${leading.value} AND battles.battle_id = tag.battle_id`,
      status && sql`status = ${status}`,
      stalled &&
        sql`battles.battle_id ${sql.raw(stalled === 'true' ? 'IN' : 'NOT IN')} (SELECT battle_id FROM stalls WHERE ${IS_STILL_DUE})`,
      ruleset && sql`ruleset = ${ruleset}`,
      from && sql`${createdAt} >= ${Date.parse(from)}`,
      to && sql`${createdAt} <= ${lastMomentOf(to)}`,
      cursor && sql`(${createdAt}, ${seq}) < (${afterTime}, ${afterSeq})`,
      ...others.map(
        ({ name, value }) => sql`EXISTS (SELECT 1 FROM battle_tags AS other WHERE other.name = ${name}
          AND other.value = ${value} AND other.created_at = battles.created_at AND other.seq = battles.seq)`,
      ),
    ].filter(Boolean);
    const { rows } = await sql<
      Tables['battles']
    >`SELECT battles.* FROM ${source} WHERE ${sql.join(conditions, sql` AND `)}
      ORDER BY ${createdAt} DESC, ${seq} DESC LIMIT ${limit + 1}`.execute(this.db);

    const last = rows.length > limit ? rows[limit - 1] : undefined;
    const entries = rows.slice(0, limit).map(entryOf);
    const stalls = await this.stalls.of(entries, OPERATOR);
    return {
      battles: entries.map((entry) => ({ ...entry, stalled: stalls.get(entry.battleId) })),
      next: last ? `${last.created_at}-${last.seq}` : null,
    };
  }
}

function tagsIn({ characterId, origin, others }: ListBattlesDto): { name: string; value: string }[] {
  const tags = Object.entries(others).map(([name, value]) => {
    if (!name.startsWith('metadata.') || !isId(name.slice('metadata.'.length))) {
      throw invalidRequest([
        unknownField(name, [
          'status',
          'stalled',
          'ruleset',
          'origin',
          'characterId',
          'from',
          'to',
          'cursor',
          'limit',
          'metadata.<key>',
        ]),
      ]);
    }
    if (typeof value !== 'string' || !isStorable(value)) throw invalidField(name, 'must be text, given once');
    return { name, value };
  });
  if (tags.length > MAX_TAGS) throw invalidField('metadata', `can be filtered by at most ${MAX_TAGS} keys`);
  // The first leads the query, so the one that matches the most battles is last.
  if (characterId !== undefined) tags.unshift({ name: 'characterId', value: characterId });
  if (origin !== undefined) tags.push({ name: 'origin', value: origin });
  return tags;
}

function entryOf(row: Tables['battles']): BattlePage['battles'][number] {
  const { battle_id: battleId, ruleset, status, winner, version } = row;
  const createdAt = new Date(row.created_at).toISOString();
  return {
    battleId,
    ruleset,
    status,
    ...(status === 'ended' && { winner }),
    version,
    createdAt,
    ...(JSON.parse(row.listing) as Listing),
  };
}
