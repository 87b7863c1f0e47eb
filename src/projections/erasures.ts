import { Inject, Injectable } from '@nestjs/common';
import type { OnModuleInit } from '@nestjs/common';
import { StoreUnavailable } from '@skald/event-store';
import type { EventStore, StoredEvent } from '@skald/event-store';
import type { Logger } from 'pino';
import { Subject } from 'rxjs';
import { EVENT_STORE, LOGGER, READ_MODELS } from '../injection';
import { BackgroundWork } from '../operations/background-work';
import { Shutdown } from '../operations/shutdown';
import { erasedBy, isMarker, markerIn, newMarker, streamOfErased } from '../storage/markers';
import type { Erasable, Erased, Marker } from '../storage/markers';
import type { ReadModels, Tables } from '../storage/read-models';
import { insertRows } from '../storage/select-rows';
import { Projector, Projects } from './projector';
import type { Batch, Projection } from './projector';

const POLL_MS = 500;
const PAGE = 500;
const PATIENCE_MS = 10_000;
/** Whoever wrote a marker has this long to finish, before any server may. */
const GRACE_MS = 5000;
const RETRY_MS = 60_000;

const COLUMNS = { seq: 'bigint', kind: 'text', id: 'text', version: 'bigint', wake_at: 'bigint' } as const;

/** Removes what else goes with something, while its own events can still be read. It may be cut short, and repeated. */
type Sweep = (id: string, marker: Marker) => Promise<unknown>;

/**
 * Erases streams. Appending the marker is the one step that decides it. All else follows from the marker, on any server:
 * the projections forget, caches let go, and the events before it are truncated.
 */
@Injectable()
@Projects({ readsOthers: false })
export class Erasures implements Projection, OnModuleInit {
  /** For caches. It tells of any server's erasures within moments, and may tell of one twice. */
  readonly erased$ = new Subject<readonly Erased[]>();

  private readonly sweeps = new Map<Erasable, Sweep>();
  private announced: number | undefined;

  constructor(
    @Inject(EVENT_STORE) private readonly store: EventStore,
    @Inject(READ_MODELS) private readonly db: ReadModels,
    @Inject(LOGGER) private readonly logger: Logger,
    private readonly background: BackgroundWork,
    private readonly shutdown: Shutdown,
    private readonly projector: Projector,
  ) {}

  onModuleInit(): void {
    this.background.every(POLL_MS, 'Looking for erasures', () => this.announce());
    this.background.every(POLL_MS, 'Finishing erasures', () => this.finishDue(Date.now()));
  }

  /** A server finishes only the kinds that it has been told how to. */
  handle(kind: Erasable, sweep: Sweep = () => Promise.resolve()): void {
    this.sweeps.set(kind, sweep);
  }

  /** Rejects with `VersionConflict` unless the stream is at `version`. Call `finish` with what it returns. */
  async mark(erased: Erased, version: number, data: Marker['data'] = {}): Promise<StoredEvent> {
    const [stream, marker] = [streamOfErased(erased), newMarker(erased, version + 1, data)];
    await this.store.append(stream, version, [marker]);
    this.erased$.next([erased]);
    return { ...marker, stream, version: version + 1 };
  }

  async finish(marker: StoredEvent): Promise<void> {
    const { kind, id } = erasedBy(marker);
    const [first] = await this.store.read(marker.stream, 0, 1);
    if (!first || first.version >= marker.version) return;
    await this.sweeps.get(kind)?.(id, markerIn(marker));
    await this.store.truncate(marker.stream, marker.version);
  }

  /** Waits for the read models to forget what has been erased. During a rebuild it gives up, and they follow later. */
  async forgotten(): Promise<void> {
    await this.projector.reachHead({ until: Date.now() + PATIENCE_MS });
  }

  /** Finishes those that were cut short. It needs no lease, since that is rare and safe to do twice. */
  async finishDue(time = Date.now() + GRACE_MS): Promise<void> {
    while (!this.shutdown.hasBegun && this.sweeps.size > 0) {
      const due = await this.db
        .selectFrom('erasures')
        .selectAll()
        .where('wake_at', '<=', time)
        .where('kind', 'in', [...this.sweeps.keys()])
        .orderBy('wake_at')
        .limit(PAGE)
        .execute();
      if (due.length === 0) return;
      const [finished, failed]: [number[], number[]] = [[], []];
      for (const row of due) ((await this.tryFinishing(row)) ? finished : failed).push(row.seq);
      await this.wakeAt(null, finished);
      await this.wakeAt(time + RETRY_MS, failed);
    }
  }

  apply(db: ReadModels, { events }: Batch): Promise<void> {
    const rows = events.filter(isMarker).map((marker) => ({
      ...erasedBy(marker),
      seq: marker.sequence,
      version: marker.version,
      wake_at: Date.now() + GRACE_MS,
    }));
    return insertRows(db, 'erasures', COLUMNS, rows);
  }

  private async tryFinishing({ kind, id, version }: Tables['erasures']): Promise<boolean> {
    try {
      const [marker] = await this.store.read(streamOfErased({ kind, id }), version - 1, 1);
      if (marker && isMarker(marker)) await this.finish(marker);
      return true;
    } catch (err) {
      if (err instanceof StoreUnavailable) throw err;
      this.logger.error({ err, kind, id }, 'An erasure could not be finished, and will be tried again');
      return false;
    }
  }

  private async wakeAt(time: number | null, seqs: readonly number[]): Promise<void> {
    if (seqs.length > 0) {
      await this.db.updateTable('erasures').set({ wake_at: time }).where('seq', 'in', seqs).execute();
    }
  }

  private async announce(): Promise<void> {
    // What was erased before this server started is in none of its caches.
    this.announced ??= this.store.sequenceAt(await this.store.head());
    for (;;) {
      const rows = await this.db
        .selectFrom('erasures')
        .select(['seq', 'kind', 'id'])
        .where('seq', '>', this.announced)
        .orderBy('seq')
        .limit(PAGE)
        .execute();
      const last: { seq: number } | undefined = rows.at(-1);
      if (!last) return;
      this.announced = last.seq;
      this.erased$.next(rows);
    }
  }
}
