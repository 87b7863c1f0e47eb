import { Inject, Injectable } from '@nestjs/common';
import type { EventStore } from '@skald/event-store';
import { EVENT_STORE, READ_MODELS } from '../injection';
import type { JsonText } from '../requests/json-text';
import { batchesOf } from '../storage/read-models';
import type { ReadModels, Tables } from '../storage/read-models';
import { countRows, findRows, hasRowOf, rowsBetween } from './feed-index';
import type { FeedFilter, FeedRow, Found } from './feed-index';
import { FeedSources } from './feed-sources';
import { lastFeedRow, OF_MARKER } from './feed.projection';

export const FEED_CURSOR = /^\d{1,15}$/;

const READS_AT_ONCE = 4;

export interface FeedQuery extends FeedFilter {
  /** Whether each event comes as `{event, ruleset, practice, metadata, inherited}`. */
  readonly context?: boolean;
}

export interface FeedEntry {
  /** Its cursor. */
  readonly id: number;
  readonly data: JsonText;
}

export interface FeedPage extends Omit<Found, 'rows'> {
  readonly entries: readonly FeedEntry[];
  /** The cursor of the last row that it covers. */
  readonly last: number;
}

export interface Paging {
  readonly order?: 'oldest' | 'newest' | undefined;
  readonly cursor?: string | number | undefined;
  readonly limit: number;
}

export interface Backlog {
  readonly count: number;
  /** When the oldest of them happened. */
  readonly since: number | undefined;
}

type Context = Omit<Tables['feed_streams'], 'seq'>;

const BARE = { ruleset: null, practice: 0, metadata: '{}', inherited_until: 0 } as const;

/** The public events of all streams, in commit order. A cursor is an event's `sequence` in the store. */
@Injectable()
export class Feed {
  constructor(
    @Inject(EVENT_STORE) private readonly store: EventStore,
    @Inject(READ_MODELS) private readonly db: ReadModels,
    private readonly sources: FeedSources,
  ) {}

  /** The cursor of the newest event. It falls while the read models are rebuilt. */
  async top(): Promise<number> {
    return (await lastFeedRow(this.db)).seq;
  }

  async page(query: FeedQuery, after: number, limit: number): Promise<FeedPage> {
    const { rows, ...page } = await this.withEntries(query, (db) => findRows(db, query, after, limit));
    return { ...page, last: rows.at(-1)?.seq ?? after };
  }

  /** A page in either order. `next` goes on in that order, and `last` is where newer events would follow. */
  async list(
    query: FeedQuery,
    { order, cursor, limit }: Paging,
  ): Promise<Pick<FeedPage, 'entries' | 'last'> & { next: number | undefined }> {
    if (order !== 'newest') {
      const { entries, hasMore, last } = await this.page(query, Number(cursor ?? 0), limit);
      return { entries, last, next: hasMore ? last : undefined };
    }
    const before = Number(cursor ?? Infinity);
    const { rows, entries, hasMore, top } = await this.withEntries(query, (db) =>
      rowsBetween(db, query, { after: 0, before, order: 'desc', limit }),
    );
    return {
      entries,
      next: hasMore ? rows.at(-1)?.seq : undefined,
      last: Math.max(0, Math.min(top, before - 1)),
    };
  }

  /** What follows a cursor, counted up to `most`. */
  backlog(filter: Pick<FeedFilter, 'types' | 'practice'>, after: number, most: number): Promise<Backlog> {
    return this.reading(async (db) => ({
      since: (await findRows(db, filter, after, 1)).rows[0]?.at,
      count: await countRows(db, filter, after, most),
    }));
  }

  hasEventsOf(
    stream: string,
    filter: Pick<FeedFilter, 'types' | 'practice'>,
    after: number,
  ): Promise<boolean> {
    return hasRowOf(this.db, stream, filter, after);
  }

  private async withEntries<Result extends Pick<Found, 'rows'>>(
    query: FeedQuery,
    find: (db: ReadModels) => Promise<Result>,
  ): Promise<Result & Pick<FeedPage, 'entries'>> {
    const { found, contexts } = await this.reading(async (db) => {
      const found = await find(db);
      return { found, contexts: query.context ? await contextsOf(db, found.rows) : undefined };
    });
    const { rows } = found;
    const texts = await this.textsOf(rows);
    const entries = rows.flatMap(({ seq, stream, version, practice }) => {
      const [text, context] = [texts.get(`${stream} ${version}`), contexts?.get(stream)];
      // Either is missing when the event was erased a moment ago.
      if (text === undefined || (contexts && !context)) return [];
      if (!context) return { id: seq, data: text };
      // A marker's stays the same when its battle is imported again.
      return {
        id: seq,
        data: this.inContext(text, version, practice === OF_MARKER ? { ...BARE, stream } : context),
      };
    });
    return { ...found, entries };
  }

  private reading<Result>(read: (db: ReadModels) => Promise<Result>): Promise<Result> {
    return this.db.transaction().setAccessMode('read only').execute(read);
  }

  private inContext(event: JsonText, version: number, context: Context): JsonText {
    const ruleset = JSON.stringify(context.ruleset ?? this.sources.rulesetOf(context.stream));
    const [practice, inherited] = [context.practice === 1, version <= context.inherited_until];
    return `{"event":${event},"ruleset":${ruleset},"practice":${practice},"metadata":${context.metadata},"inherited":${inherited}}`;
  }

  private async textsOf(rows: readonly FeedRow[]): Promise<Map<string, JsonText>> {
    const runs: { stream: string; after: number; count: number }[] = [];
    for (const { stream, version } of rows.toSorted((a, b) => a.seq - b.seq)) {
      const run = runs.at(-1);
      if (run?.stream === stream && run.after + run.count + 1 === version) run.count += 1;
      else runs.push({ stream, after: version - 1, count: 1 });
    }
    const texts = new Map<string, JsonText>();
    for (const batch of batchesOf(runs, READS_AT_ONCE)) {
      const reads = batch.map(({ stream, after, count }) => this.store.read(stream, after, count));
      for (const { stream, version, data } of (await Promise.all(reads)).flat()) {
        texts.set(`${stream} ${version}`, data);
      }
    }
    return texts;
  }
}

async function contextsOf(db: ReadModels, rows: readonly FeedRow[]): Promise<Map<string, Context>> {
  const streams = [...new Set(rows.map(({ stream }) => stream))];
  if (streams.length === 0) return new Map();
  const contexts = await db.selectFrom('feed_streams').selectAll().where('stream', 'in', streams).execute();
  return new Map(contexts.map((context) => [context.stream, context]));
}
