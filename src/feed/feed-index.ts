import { sql } from 'kysely';
import type { SelectQueryBuilder } from 'kysely';
import type { ReadModels, Tables } from '../storage/read-models';
import { lastFeedRow, OF_MARKER } from './feed.projection';

export interface FeedFilter {
  readonly types?: readonly string[] | undefined;
  readonly practice?: boolean | undefined;
  /** In milliseconds since 1970, and inclusive. */
  readonly from?: number | undefined;
  readonly to?: number | undefined;
}

export type FeedRow = Pick<Tables['feed'], 'seq' | 'stream' | 'version' | 'at' | 'practice'>;

export interface Found {
  readonly rows: readonly FeedRow[];
  readonly hasMore: boolean;
  /** No row up to here passes the filter but these. */
  readonly searched: number;
}

/**
 * The rows after a cursor that pass a filter. Give it a transaction, so that no rebuild can empty the table between
 * its queries. Those all stop at one row, or a batch that committed between two of them would be seen only in part.
 */
export async function findRows(
  db: ReadModels,
  filter: FeedFilter,
  after: number,
  limit: number,
): Promise<Found> {
  const { rows, hasMore, top } = await rowsBetween(db, filter, {
    after,
    before: Infinity,
    order: 'asc',
    limit,
  });
  return { rows, hasMore, searched: Math.max(after, hasMore ? (rows.at(-1)?.seq ?? 0) : top) };
}

interface Stretch {
  readonly after: number;
  readonly before: number;
  /** Which end of it the rows are taken from. */
  readonly order: 'asc' | 'desc';
  readonly limit: number;
}

/** It needs a transaction, as `findRows` does. `top` is the feed's last row. */
export async function rowsBetween(
  db: ReadModels,
  filter: FeedFilter,
  { after, before, order, limit }: Stretch,
): Promise<Omit<Found, 'searched'> & { top: number }> {
  const { seq: top, lateness } = await lastFeedRow(db);
  const { practice, from, to } = filter;
  let [low, high] = [after, Math.min(top, before - 1)];
  let query = db
    .selectFrom('feed')
    .select(['seq', 'stream', 'version', 'at', 'practice'])
    .orderBy('seq', order)
    .limit(limit + 1);
  if (from !== undefined) {
    low = Math.max(low, ((await firstReaching(db, from)) ?? top + 1) - 1);
    query = query.where('at', '>=', from);
  }
  if (to !== undefined) {
    high = Math.min(high, ((await firstReaching(db, to + lateness + 1)) ?? top + 1) - 1);
    query = query.where('at', '<=', to);
  }
  query = withPractice(query, practice).where('seq', '>', low).where('seq', '<=', high);

  let found: FeedRow[] = [];
  for (const ofType of byType(query, filter)) found = found.concat(await ofType.execute());
  const sign = order === 'asc' ? 1 : -1;
  const rows = found.sort((a, b) => sign * (a.seq - b.seq)).slice(0, limit);
  return { rows, hasMore: found.length > limit, top };
}

/** How many rows follow a cursor, up to `most`. */
export async function countRows(
  db: ReadModels,
  filter: Pick<FeedFilter, 'types' | 'practice'>,
  after: number,
  most: number,
): Promise<number> {
  const query = withPractice(db.selectFrom('feed').select('seq'), filter.practice).where('seq', '>', after);
  let count = 0;
  for (const ofType of byType(query, filter)) {
    const { rows } = await sql<{
      count: number;
    }>`SELECT count(*) AS count FROM ${ofType.limit(most - count)} AS due`.execute(db);
    count += rows[0]?.count ?? 0;
  }
  return count;
}

/** Whether a stream has a row after a cursor that passes a filter. */
export async function hasRowOf(
  db: ReadModels,
  stream: string,
  { types, practice }: Pick<FeedFilter, 'types' | 'practice'>,
  after: number,
): Promise<boolean> {
  const own = db.selectFrom('feed_streams').select('seq').where('stream', '=', stream);
  const query = db
    .selectFrom('feed')
    .select('type')
    .distinct()
    .where('stream_seq', '=', own)
    .where('seq', '>', after);
  const rows = await withPractice(query, practice).where('practice', '<>', OF_MARKER).execute();
  return rows.some(({ type }) => types?.includes(type) ?? true);
}

type Query<Row> = SelectQueryBuilder<Tables, 'feed', Row>;

function withPractice<Row>(query: Query<Row>, practice: boolean | undefined): Query<Row> {
  // Written out, or SQLite could not tell that its index of practice events serves.
  return practice === undefined
    ? query
    : query.where(sql.raw<boolean>(practice ? 'practice > 0' : 'practice <> 1'));
}

/** Each type's index is in commit order, but no database merges several of them without sorting all their rows. */
function byType<Row>(query: Query<Row>, { types }: Pick<FeedFilter, 'types'>): Query<Row>[] {
  return types ? [...new Set(types)].map((type) => query.where('type', '=', type)) : [query];
}

/** Every event before this one in commit order is older than `time`. */
async function firstReaching(db: ReadModels, time: number): Promise<number | undefined> {
  const row = await db
    .selectFrom('feed')
    .select('seq')
    .where('latest_at', '>=', time)
    .orderBy('latest_at')
    .orderBy('seq')
    .limit(1)
    .executeTakeFirst();
  return row?.seq;
}
