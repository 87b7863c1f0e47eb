import { Inject, Injectable } from '@nestjs/common';
import { battleEndedSchema, battleStartedSchema } from '@skald/engine';
import type { CommittedEvent, EventStore, StoredEvent } from '@skald/event-store';
import { sql } from 'kysely';
import type { Logger } from 'pino';
import { EVENT_STORE, LOGGER } from '../../injection';
import { Projects } from '../../projections/projector';
import type { Batch, Projection } from '../../projections/projector';
import { metadataTags } from '../../requests/metadata';
import type { Tag } from '../../requests/metadata';
import { idsOfKind, unlessGone } from '../../storage/markers';
import type { Erased } from '../../storage/markers';
import { batchesOf, flagOf } from '../../storage/read-models';
import type { ReadModels, Tables } from '../../storage/read-models';
import { readPages } from '../../storage/read-stream';
import { selectRows } from '../../storage/select-rows';
import { Rosters } from '../commands/rosters';
import { noteOn } from '../log/append-note';
import type { Origin } from '../log/append-note';
import { battleIdOf, BattleLog } from '../log/battle-log';
import { parseEnvelope } from '../log/replay';
import { forgetSnapshots } from '../log/snapshots';

/** What the list shows of a battle. It never changes, but for gaining `winners`. */
export interface Listing {
  readonly origin: Origin['kind'];
  readonly practice: boolean;
  readonly teams: readonly string[];
  readonly characterIds: readonly string[];
  readonly metadata: Readonly<Record<string, string>>;
  readonly winners?: readonly string[];
}

export type ListedProgress = Pick<Tables['battles'], 'version' | 'status'>;

/** Where a battle stands after the batch. `ending` is set when the batch ends it. */
interface Progress {
  version: number;
  wakeAt: number | null;
  closedAt: number | null;
  ending?: { winner: string | null; winners?: readonly string[] };
}

/** A row for each battle: the list reads it, and so does the scheduler, for turns that are due. */
@Injectable()
@Projects({ readsOthers: false })
export class BattleListProjection implements Projection {
  constructor(
    @Inject(EVENT_STORE) private readonly store: EventStore,
    private readonly log: BattleLog,
    private readonly rosters: Rosters,
    @Inject(LOGGER) private readonly logger: Logger,
  ) {}

  async apply(db: ReadModels, { events }: Batch): Promise<void> {
    const progress = new Map<string, Progress>();
    const firsts = new Map<string, StoredEvent>();
    const rows: NewRows = { battles: [], tags: [] };
    for (const event of events) {
      const battleId = battleIdOf(event.stream);
      if (battleId === undefined) continue;
      if (event.version === 1) firsts.set(battleId, event);
      const note = noteOn(event);
      const ended =
        event.type === 'BattleEnded'
          ? battleEndedSchema.safeParse(parseEnvelope(event.data)).data
          : undefined;
      if (!note && !ended) continue;

      const ending =
        ended?.data ?? (note?.origin?.kind === 'imported' ? note.origin : progress.get(battleId)?.ending);
      // Its own version, since one that was erased and imported again does not start its stream.
      const closed = event.type === 'BattleClosed' ? parseEnvelope(event.data) : undefined;
      progress.set(battleId, {
        version: Number.isSafeInteger(closed?.version) ? Number(closed?.version) : event.version,
        wakeAt: note?.wakeAt ?? null,
        closedAt: Date.parse(closed?.at ?? '') || null,
        ending,
      });
      if (note?.origin) {
        const first = firsts.get(battleId) ?? (await this.log.read(battleId, 0, 1).catch(unlessGone))?.[0];
        const isFork =
          note.origin.kind === 'imported' ? await this.hasFork(event.stream) : note.origin.kind === 'forked';
        this.addBattle(rows, battleId, note.origin, { first, last: event, isFork });
      }
    }

    for (const batch of batchesOf(rows.battles)) {
      await db
        .insertInto('battles')
        .values(batch)
        .onConflict((conflict) => conflict.doNothing())
        .execute();
    }
    for (const batch of batchesOf(rows.tags)) {
      await db
        .insertInto('battle_tags')
        .values(batch)
        .onConflict((conflict) => conflict.doNothing())
        .execute();
    }
    await saveProgress(db, [...progress]);
    await this.saveWinners(db, progress);
  }

  async forget(db: ReadModels, erased: readonly Erased[]): Promise<void> {
    const battleIds = idsOfKind('battle', erased);
    if (battleIds.length === 0) return;
    const rows = await db.deleteFrom('battles').where('battle_id', 'in', battleIds).returningAll().execute();
    for (const { listing, created_at: createdAt, seq } of rows) {
      const tags = tagsOf(JSON.parse(listing) as Listing).map((tag) => ({
        ...tag,
        created_at: createdAt,
        seq,
      }));
      const columns = { name: 'text', value: 'text', created_at: 'bigint', seq: 'bigint' } as const;
      await sql`DELETE FROM battle_tags WHERE (name, value, created_at, seq) IN (${selectRows(db, columns, tags)})`.execute(
        db,
      );
    }
    await forgetSnapshots(db, battleIds);
    for (const table of ['pending_rewards', 'stalls'] as const) {
      await db.deleteFrom(table).where('battle_id', 'in', battleIds).execute();
    }
  }

  async listings(db: ReadModels, battleIds: readonly string[]): Promise<Map<string, Listing>> {
    if (battleIds.length === 0) return new Map();
    const rows = await db
      .selectFrom('battles')
      .select(['battle_id', 'listing'])
      .where('battle_id', 'in', battleIds)
      .execute();
    return new Map(rows.map((row) => [row.battle_id, JSON.parse(row.listing) as Listing]));
  }

  progressOf(db: ReadModels, battleId: string): Promise<ListedProgress | undefined> {
    return db
      .selectFrom('battles')
      .select(['version', 'status'])
      .where('battle_id', '=', battleId)
      .executeTakeFirst();
  }

  private async saveWinners(db: ReadModels, progress: ReadonlyMap<string, Progress>): Promise<void> {
    const wonBySides = [...progress].flatMap(([id, { ending }]) => (ending?.winners ? id : []));
    for (const [id, listing] of await this.listings(db, wonBySides)) {
      await db
        .updateTable('battles')
        .set({ listing: JSON.stringify({ ...listing, winners: progress.get(id)?.ending?.winners }) })
        .where('battle_id', '=', id)
        .execute();
    }
  }

  private async hasFork(stream: string): Promise<boolean> {
    for await (const page of readPages(this.store, stream)) {
      if (page.some(({ type }) => type === 'BattleForked')) return true;
    }
    return false;
  }

  private addBattle(
    rows: NewRows,
    battleId: string,
    origin: Origin,
    { first, last, isFork }: { first?: StoredEvent; last: CommittedEvent; isFork: boolean },
  ): void {
    const started = first && parseEnvelope(first.data);
    const opening = battleStartedSchema.safeParse(started).data?.data;
    const createdAt = Date.parse((origin.kind === 'forked' ? parseEnvelope(last.data) : started)?.at ?? '');
    // A battle that was damaged in the store must not stop the list for all the others. Verification reports it.
    if (!opening || Number.isNaN(createdAt)) return;

    const { ruleset, metadata, setup, contentHash } = opening;
    const practice = opening.practice || isFork;
    const entered = this.rosters.of(ruleset).characterIdsOf(setup);
    if (!entered) {
      this.logger.error({ battleId }, "A battle's set-up cannot be read, so it will reward nobody");
    }
    const characterIds = entered ?? [];
    const listing: Listing = {
      origin: origin.kind,
      practice,
      teams: setup.teams.map(({ id }) => id),
      characterIds,
      metadata,
    };
    const place = { battle_id: battleId, created_at: createdAt, seq: last.sequence };
    rows.battles.push({
      ...place,
      ruleset,
      status: 'active',
      version: last.version,
      listing: JSON.stringify(listing),
      winner: null,
      wake_at: null,
      content_hash: contentHash,
      practice: flagOf(practice),
      closed_at: null,
    });
    for (const tag of tagsOf(listing)) rows.tags.push({ ...place, ...tag });
  }
}

function tagsOf({ metadata, origin, characterIds }: Listing): Tag[] {
  return [
    ...metadataTags(metadata),
    { name: 'origin', value: origin },
    ...characterIds.map((value) => ({ name: 'characterId', value })),
  ];
}

interface NewRows {
  readonly battles: Tables['battles'][];
  readonly tags: Tables['battle_tags'][];
}

/** In three statements for the whole batch. Most battles only move on, and leaving the other columns alone spares their indexes. */
async function saveProgress(db: ReadModels, progress: readonly [string, Progress][]): Promise<void> {
  const moved = progress.map(([id, { version, wakeAt }]) => ({ id, version, wake_at: wakeAt }));
  await sql`UPDATE battles SET version = moved.version, wake_at = moved.wake_at
    FROM (${selectRows(db, { id: 'text', version: 'bigint', wake_at: 'bigint' }, moved)}) AS moved
    WHERE battle_id = moved.id`.execute(db);

  const closed = progress.flatMap(([id, { closedAt }]) => (closedAt === null ? [] : [{ id, at: closedAt }]));
  if (closed.length > 0) {
    await sql`UPDATE battles SET closed_at = closed.at
      FROM (${selectRows(db, { id: 'text', at: 'bigint' }, closed)}) AS closed WHERE battle_id = closed.id`.execute(
      db,
    );
  }

  const ended = progress.flatMap(([id, { ending }]) => (ending ? [{ id, winner: ending.winner }] : []));
  if (ended.length === 0) return;
  await sql`UPDATE battles SET status = 'ended', winner = ended.winner
    FROM (${selectRows(db, { id: 'text', winner: 'text' }, ended)}) AS ended
    WHERE battle_id = ended.id`.execute(db);
}
