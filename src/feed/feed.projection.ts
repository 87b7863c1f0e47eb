import { Inject, Injectable } from '@nestjs/common';
import type { CommittedEvent, EventStore, StoredEvent } from '@skald/event-store';
import { sql } from 'kysely';
import { z } from 'zod';
import { noteOn, originOn } from '../battles/log/append-note';
import type { AppendNote } from '../battles/log/append-note';
import { battleIdOf } from '../battles/log/battle-log';
import { parseEnvelope } from '../battles/log/replay';
import { EVENT_STORE } from '../injection';
import { Projects } from '../projections/projector';
import type { Batch, Projection } from '../projections/projector';
import { isMarker, streamOfErased } from '../storage/markers';
import type { Erased } from '../storage/markers';
import { batchesOf, flagOf } from '../storage/read-models';
import type { ReadModels, Tables } from '../storage/read-models';
import { readPages } from '../storage/read-stream';
import { insertRows, selectRows } from '../storage/select-rows';

/** The streams whose events are public. Others hold content, token counts and the like. */
const PUBLIC_STREAM = /^(battle|character|patches)-/;
/** Canonical JSON sorts `at` first, so the time can be had without parsing the event. */
const TIME = /^\{"at":"([^"]+)"/;

const EVENT_COLUMNS = {
  seq: 'bigint',
  stream: 'text',
  version: 'bigint',
  type: 'text',
  at: 'bigint',
  latest_at: 'bigint',
  lateness: 'bigint',
} as const;

const STREAM_COLUMNS = {
  stream: 'text',
  seq: 'bigint',
  ruleset: 'text',
  practice: 'bigint',
  metadata: 'text',
  inherited_until: 'bigint',
} as const;

/** The `practice` of a marker's row. */
export const OF_MARKER = 2;

/** An imported battle may follow its own marker, and keeps that one's `seq`. */
const REOPENED = `(stream) DO UPDATE SET ruleset = excluded.ruleset, practice = excluded.practice,
  metadata = excluded.metadata, inherited_until = excluded.inherited_until`;

/** What the first event of a stream says of them all. */
const openingSchema = z.object({
  ruleset: z
    .string()
    .regex(/^[ -~]+$/)
    .optional(),
  practice: z.boolean().optional(),
  metadata: z.record(z.string(), z.string()).optional(),
});

/** An index of every public event by commit order, type and time, and the context of each one's stream. */
@Injectable()
@Projects({ readsOthers: false })
export class FeedProjection implements Projection {
  constructor(@Inject(EVENT_STORE) private readonly store: EventStore) {}

  async apply(db: ReadModels, { events }: Batch): Promise<void> {
    let { latest_at: latest, lateness } = await lastFeedRow(db);
    const timed = events.map((event) => ({ event, at: timeOf(event) })).filter(({ at }) => !Number.isNaN(at));
    if (timed.length === 0) return;
    await this.openStreams(
      db,
      timed.map(({ event }) => event),
    );
    const rows = timed.map(({ event: { sequence, stream, version, type }, at }) => {
      latest = Math.max(latest, at);
      lateness = Math.max(lateness, latest - at);
      return { seq: sequence, stream, version, type, at, latest_at: latest, lateness };
    });
    // The join leaves out what is left of a stream that is being truncated.
    await sql`INSERT INTO feed (${sql.raw(Object.keys(EVENT_COLUMNS).join(', '))}, stream_seq, practice)
      SELECT fresh.*, feed_streams.seq, feed_streams.practice
      FROM (${selectRows(db, EVENT_COLUMNS, rows)}) AS fresh CROSS JOIN feed_streams
      WHERE feed_streams.stream = fresh.stream`.execute(db);
    const markers = events.filter(isMarker).map(({ sequence }) => sequence);
    for (const batch of batchesOf(markers)) {
      await db.updateTable('feed').set({ practice: OF_MARKER }).where('seq', 'in', batch).execute();
    }
  }

  async forget(db: ReadModels, erased: readonly Erased[]): Promise<void> {
    const streams = erased.map(streamOfErased);
    const own = db.selectFrom('feed_streams').select('seq').where('stream', 'in', streams);
    await db.deleteFrom('feed').where('stream_seq', 'in', own).execute();
    await db.deleteFrom('feed_streams').where('stream', 'in', streams).execute();
  }

  private async openStreams(db: ReadModels, events: readonly CommittedEvent[]): Promise<void> {
    const opened = new Map<string, Tables['feed_streams']>();
    for (const [index, event] of events.entries()) {
      const { stream, version, type, sequence } = event;
      if (version === 1 || type === 'BattleStarted' || isMarker(event)) {
        const isBattle = battleIdOf(stream) !== undefined && !isMarker(event);
        const note = isBattle ? await this.firstNote(event, events.slice(index)) : undefined;
        opened.set(stream, { ...contextOf(event, note), seq: opened.get(stream)?.seq ?? sequence });
      }
    }
    await insertRows(db, 'feed_streams', STREAM_COLUMNS, [...opened.values()], REOPENED);

    for (const event of events) {
      const { kind = 'created' } = originOn(event) ?? {};
      if (kind !== 'created') {
        await endInheritance(db, event.stream, event.version - Number(kind === 'forked'));
      }
      if (event.type === 'BattleForked') await markAsPractice(db, event.stream);
    }
  }

  /** It says whether the battle is a fork. A batch may end in the middle of an append, whose rest is in the store. */
  private async firstNote(
    { stream, version }: StoredEvent,
    batch: readonly StoredEvent[],
  ): Promise<AppendNote | undefined> {
    const isNoted = (event: StoredEvent): boolean => event.stream === stream && event.metadata !== undefined;
    const inBatch = batch.find(isNoted);
    if (inBatch) return noteOn(inBatch);
    for await (const page of readPages(this.store, stream, version)) {
      const later = page.find(isNoted);
      if (later) return noteOn(later);
    }
    return undefined;
  }
}

function contextOf(first: StoredEvent, note: AppendNote | undefined): Omit<Tables['feed_streams'], 'seq'> {
  const {
    ruleset = null,
    practice,
    metadata = {},
  } = openingSchema.safeParse(parseEnvelope(first.data)?.data).data ?? {};
  const inherits = note !== undefined && note.origin?.kind !== 'created';
  return {
    stream: first.stream,
    ruleset,
    practice: flagOf(practice === true || note?.fork === true || note?.origin?.kind === 'forked'),
    metadata: JSON.stringify(metadata),
    inherited_until: inherits ? Number.MAX_SAFE_INTEGER : 0,
  };
}

/** Just before `BattleForked`, which is the fork's own, or at an import's last event. */
async function endInheritance(db: ReadModels, stream: string, version: number): Promise<void> {
  await db
    .updateTable('feed_streams')
    .set({ inherited_until: version })
    .where('stream', '=', stream)
    .execute();
}

/** An imported fork does not say at its start that it is one, and nor does a long fork by Skald 0.1.0. */
async function markAsPractice(db: ReadModels, stream: string): Promise<void> {
  const row = await db
    .updateTable('feed_streams')
    .set({ practice: 1 })
    .where('stream', '=', stream)
    .returning('seq')
    .executeTakeFirst();
  if (!row) return;
  await db
    .updateTable('feed')
    .set({ practice: 1 })
    .where('stream_seq', '=', row.seq)
    .where('practice', '=', 0)
    .execute();
}

export async function lastFeedRow(
  db: ReadModels,
): Promise<Pick<Tables['feed'], 'seq' | 'latest_at' | 'lateness'>> {
  const last = await db
    .selectFrom('feed')
    .select(['seq', 'latest_at', 'lateness'])
    .orderBy('seq', 'desc')
    .limit(1)
    .executeTakeFirst();
  return last ?? { seq: 0, latest_at: 0, lateness: 0 };
}

/** NaN for an event that is not for the feed. */
function timeOf({ stream, data }: StoredEvent): number {
  if (!PUBLIC_STREAM.test(stream)) return NaN;
  return Date.parse(TIME.exec(data)?.[1] ?? '');
}
