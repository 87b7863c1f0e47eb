import { Injectable } from '@nestjs/common';
import type { StoredEvent } from '@skald/event-store';
import { sql } from 'kysely';
import { Projects } from '../projections/projector';
import type { Batch, Projection } from '../projections/projector';
import type { ReadModels, Tables } from '../storage/read-models';
import { selectRows } from '../storage/select-rows';

/** The streams whose events are public. Others hold content, token counts and the like. */
const PUBLIC_STREAM = /^(battle|character)-/;
/** Canonical JSON sorts `at` first, so the time can be had without parsing the event. */
const TIME = /^\{"at":"([^"]+)"/;

const COLUMNS = {
  seq: 'bigint',
  stream: 'text',
  version: 'bigint',
  type: 'text',
  at: 'bigint',
  latest_at: 'bigint',
  lateness: 'bigint',
} as const;

/** An index of every battle and character event by commit order, type and time. */
@Injectable()
@Projects({ readsOthers: false })
export class FeedProjection implements Projection {
  async apply(db: ReadModels, { events, firstSeq }: Batch): Promise<void> {
    let { latest_at: latest, lateness } = await lastFeedRow(db);
    const rows = events.flatMap((event, index): Tables['feed'][] => {
      const at = timeOf(event);
      if (Number.isNaN(at)) return [];
      latest = Math.max(latest, at);
      lateness = Math.max(lateness, latest - at);
      const { stream, version, type } = event;
      return [{ seq: firstSeq + index, stream, version, type, at, latest_at: latest, lateness }];
    });
    const names = sql.raw(Object.keys(COLUMNS).join(', '));
    await sql`INSERT INTO feed (${names}) ${selectRows(db, COLUMNS, rows)}`.execute(db);
  }
}

export async function lastFeedRow(db: ReadModels): Promise<Pick<Tables['feed'], 'latest_at' | 'lateness'>> {
  const last = await db
    .selectFrom('feed')
    .select(['latest_at', 'lateness'])
    .orderBy('seq', 'desc')
    .limit(1)
    .executeTakeFirst();
  return last ?? { latest_at: 0, lateness: 0 };
}

/** NaN for an event that is not for the feed. */
function timeOf({ stream, data }: StoredEvent): number {
  if (!PUBLIC_STREAM.test(stream)) return NaN;
  return Date.parse(TIME.exec(data)?.[1] ?? '');
}
