import { sql } from 'kysely';
import type { RawBuilder } from 'kysely';
import { OpenDto } from '../../requests/dto';
import {
  Hash,
  Id,
  lastMomentOf,
  OneOf,
  RulebookId,
  RulesetId,
  Search,
  Time,
  TrueOrFalse,
} from '../../requests/fields';
import { metadataFilterIn } from '../../requests/metadata';
import type { Tag } from '../../requests/metadata';
import type { ReadModels, Tables } from '../../storage/read-models';
import { contains, idStartsWith } from '../../storage/text-match';
import { IS_STILL_DUE } from '../stalls/stalls';

export const ORIGINS = ['created', 'forked', 'imported'] as const;

/** Open, for the filters named `metadata.<key>`. */
export class BattleFilterDto extends OpenDto {
  @Search(
    'The start of its id, part of its `metadata.title` in either case, or a whole value of its metadata',
  )
  readonly search?: string;

  @OneOf(['active', 'ended'])
  readonly status?: 'active' | 'ended';

  @TrueOrFalse('Whether its last event is written. A battle that has ended may still have loot to collect')
  readonly closed?: 'true' | 'false';

  @TrueOrFalse('Whether the server has a turn or rewards for it that keep failing')
  readonly stalled?: 'true' | 'false';

  @TrueOrFalse('Whether its seed was chosen, or it is a fork')
  readonly practice?: 'true' | 'false';

  @RulesetId()
  readonly ruleset?: string;

  @Hash({ description: 'Only battles with this content' })
  readonly contentHash?: string;

  @RulebookId('Only battles with the content that this rulebook has now, in place of `contentHash`')
  readonly rulebook?: string;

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
}

export function changed<Filter extends BattleFilterDto>(filter: Filter, changes: Partial<Filter>): Filter {
  return Object.assign(Object.create(Object.getPrototypeOf(filter) as object) as Filter, filter, changes);
}

export type BattleRow = Tables['battles'];

/** The battles that pass a filter, newest first, from after a place in that order. */
export async function selectBattles(
  db: ReadModels,
  filter: BattleFilterDto,
  after: Pick<BattleRow, 'created_at' | 'seq'> | undefined,
  limit: number,
): Promise<BattleRow[]> {
  const [leading, ...others] = tagsIn(filter);
  // With a tag, its index is already in the list's order, so it leads; otherwise one of the battles' own does.
  const table = leading ? 'tag' : 'battles';
  const [createdAt, seq] = [sql.ref(`${table}.created_at`), sql.ref(`${table}.seq`)];
  const source = leading ? sql`battle_tags AS tag CROSS JOIN battles` : sql`battles`;
  const condition = allOf([
    leading &&
      sql`tag.name = ${leading.name} AND tag.value = ${leading.value} AND battles.battle_id = tag.battle_id`,
    after && sql`(${createdAt}, ${seq}) < (${after.created_at}, ${after.seq})`,
    passes(filter, others, createdAt),
  ]);
  const { rows } = await sql<BattleRow>`SELECT battles.* FROM ${source} WHERE ${condition}
    ORDER BY ${createdAt} DESC, ${seq} DESC LIMIT ${limit}`.execute(db);
  return rows;
}

/** Of a row of `battles`. */
export function passes(
  filter: BattleFilterDto,
  tags = tagsIn(filter),
  createdAt = sql.ref('battles.created_at'),
): RawBuilder<boolean> {
  const { search, status, closed, stalled, practice, ruleset, contentHash, from, to } = filter;
  // What has an index of only some rows is written out, or SQLite could not tell that the index serves.
  return allOf([
    status && sql`status = ${status}`,
    closed && sql.raw(`closed_at IS ${closed === 'true' ? 'NOT NULL' : 'NULL'}`),
    practice && sql.raw(`practice = ${practice === 'true' ? 1 : 0}`),
    stalled &&
      sql`battles.battle_id ${sql.raw(stalled === 'true' ? 'IN' : 'NOT IN')} (SELECT battle_id FROM stalls WHERE ${IS_STILL_DUE})`,
    ruleset && sql`ruleset = ${ruleset}`,
    contentHash && sql`content_hash = ${contentHash}`,
    from && sql`${createdAt} >= ${Date.parse(from)}`,
    to && sql`${createdAt} <= ${lastMomentOf(to)}`,
    search && sql`battles.battle_id IN (${idsFoundBy(search)})`,
    ...tags.map(
      ({ name, value }) => sql`EXISTS (SELECT 1 FROM battle_tags AS other WHERE other.name = ${name}
        AND other.value = ${value} AND other.created_at = battles.created_at AND other.seq = battles.seq)`,
    ),
  ]);
}

/** No index serves a part of a text, so this reads the ids and the metadata through, but only once for a query. */
function idsFoundBy(search: string): RawBuilder<unknown> {
  return sql`SELECT found.battle_id FROM battles AS found WHERE ${idStartsWith(sql.ref('found.battle_id'), search)}
    UNION ALL SELECT found.battle_id FROM battle_tags AS found
    WHERE found.value = ${search} AND found.name LIKE 'metadata.%'
      OR found.name = 'metadata.title' AND ${contains(sql.ref('found.value'), search)}`;
}

export function tagsIn(filter: BattleFilterDto): Tag[] {
  const { characterId, origin } = filter;
  // The first leads the query, so the one that matches the most battles is last.
  return [
    ...(characterId === undefined ? [] : [{ name: 'characterId', value: characterId }]),
    ...metadataFilterIn(filter),
    ...(origin === undefined ? [] : [{ name: 'origin', value: origin }]),
  ];
}

function allOf(conditions: readonly (RawBuilder<unknown> | '' | undefined)[]): RawBuilder<boolean> {
  return sql`${sql.join([sql`1 = 1`, ...conditions.filter(Boolean)], sql` AND `)}`;
}
