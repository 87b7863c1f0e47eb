import { Inject } from '@nestjs/common';
import { Query, QueryHandler } from '@nestjs/cqrs';
import type { IQueryHandler } from '@nestjs/cqrs';
import type { EventStore } from '@skald/event-store';
import { EVENT_STORE, READ_MODELS } from '../injection';
import { Cursor, EventTypes, lastMomentOf, PageLimit, Time } from '../requests/fields';
import { withEvents } from '../requests/json-text';
import type { JsonText } from '../requests/json-text';
import { batchesOf } from '../storage/read-models';
import type { ReadModels, Tables } from '../storage/read-models';
import { lastFeedRow } from './feed.projection';

const READS_AT_ONCE = 4;

export class ListFeedDto {
  @EventTypes()
  readonly type?: string;

  @Time({ description: 'Only events at or after this time' })
  readonly from?: string;

  @Time({ description: 'Only events at or before this time' })
  readonly to?: string;

  @Cursor(/^\d{1,15}$/)
  readonly cursor?: string;

  @PageLimit()
  readonly limit: number = 100;
}

export class ListFeed extends Query<JsonText> {
  constructor(readonly filter: ListFeedDto) {
    super();
  }
}

type Row = Pick<Tables['feed'], 'seq' | 'stream' | 'version'>;

@QueryHandler(ListFeed)
export class ListFeedHandler implements IQueryHandler<ListFeed> {
  constructor(
    @Inject(EVENT_STORE) private readonly store: EventStore,
    @Inject(READ_MODELS) private readonly db: ReadModels,
  ) {}

  async execute({ filter }: ListFeed): Promise<JsonText> {
    const found = await this.matching(filter);
    const rows = found.slice(0, filter.limit);
    // `last` lets a consumer that has reached the end come back later for what is new.
    const last = String(rows.at(-1)?.seq ?? filter.cursor ?? 0);
    return withEvents({ next: found.length > rows.length ? last : null, last }, await this.textsOf(rows));
  }

  /** One more row than the page holds, to show whether there is a next. */
  private async matching({ type, from, to, cursor = '0', limit }: ListFeedDto): Promise<Row[]> {
    let query = this.db
      .selectFrom('feed')
      .select(['seq', 'stream', 'version'])
      .orderBy('seq')
      .limit(limit + 1);
    let after = Number(cursor);
    if (from !== undefined) {
      const first = await this.firstReaching(Date.parse(from));
      if (first === undefined) return [];
      after = Math.max(after, first - 1);
      query = query.where('at', '>=', Date.parse(from));
    }
    if (to !== undefined) {
      const beyond = await this.firstReaching(lastMomentOf(to) + (await lastFeedRow(this.db)).lateness + 1);
      query = query.where('at', '<=', lastMomentOf(to)).where('seq', '<', beyond ?? Number.MAX_SAFE_INTEGER);
    }
    query = query.where('seq', '>', after);
    if (type === undefined) return query.execute();

    // Each type's index is in commit order, but no database merges several of them without sorting all their rows.
    const rows: Row[] = [];
    for (const one of new Set(type.split(','))) rows.push(...(await query.where('type', '=', one).execute()));
    return rows.sort((a, b) => a.seq - b.seq).slice(0, limit + 1);
  }

  /** Every event before this one in commit order is older than `time`. */
  private async firstReaching(time: number): Promise<number | undefined> {
    const row = await this.db
      .selectFrom('feed')
      .select('seq')
      .where('latest_at', '>=', time)
      .orderBy('latest_at')
      .orderBy('seq')
      .limit(1)
      .executeTakeFirst();
    return row?.seq;
  }

  private async textsOf(rows: readonly Row[]): Promise<JsonText[]> {
    const runs: { stream: string; after: number; count: number }[] = [];
    for (const { stream, version } of rows) {
      const run = runs.at(-1);
      if (run?.stream === stream && run.after + run.count + 1 === version) run.count += 1;
      else runs.push({ stream, after: version - 1, count: 1 });
    }
    const texts: JsonText[] = [];
    for (const batch of batchesOf(runs, READS_AT_ONCE)) {
      const reads = batch.map(({ stream, after, count }) => this.store.read(stream, after, count));
      for (const { data } of (await Promise.all(reads)).flat()) texts.push(data);
    }
    return texts;
  }
}
