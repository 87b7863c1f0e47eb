import { setImmediate, setTimeout } from 'node:timers/promises';
import { Inject, Injectable } from '@nestjs/common';
import type { OnModuleInit } from '@nestjs/common';
import { DiscoveryService } from '@nestjs/core';
import { sha256 } from '@skald/engine';
import type { CommittedEvent, EventStore, Page } from '@skald/event-store';
import type { Logger } from 'pino';
import { discover } from '../discover';
import { EVENT_STORE, LOGGER, READ_MODELS } from '../injection';
import { BackgroundWork } from '../operations/background-work';
import { Metrics } from '../operations/metrics';
import { Shutdown } from '../operations/shutdown';
import { erasedBy, isMarker } from '../storage/markers';
import type { Erased } from '../storage/markers';
import { emptyDerivedTables } from '../storage/read-models';
import type { ReadModels, Tables } from '../storage/read-models';

export interface Batch {
  readonly events: readonly CommittedEvent[];
}

export interface Projection {
  /** Must take any event in its stride, a damaged one too: a failure here stops every projection. */
  apply(transaction: ReadModels, batch: Batch): Promise<void>;
  /** Removes all that it holds of these. It comes before the batch with their markers, which has none of their earlier events. */
  forget?(transaction: ReadModels, erased: readonly Erased[]): Promise<void>;
}

/** Marks a provider that is a `Projection`. One that reads another's rows is applied after it. */
export const Projects = DiscoveryService.createDecorator<{ readonly readsOthers: boolean }>();

type Checkpoint = Tables['checkpoint'];

interface Step {
  /** What is known to be projected. Another process may have moved the checkpoint further. */
  readonly reached: Pick<Checkpoint, 'position' | 'events'>;
  readonly isThere: boolean;
  readonly isNearlyThere: boolean;
}

interface Reaching {
  /** A time, in milliseconds since 1970. */
  readonly until?: number;
  readonly onProgress?: (events: number) => void;
}

/** Steps that have failed one after another, with the checkpoint standing still. */
interface Stall {
  readonly since: number;
  readonly error: unknown;
}

const BATCH_SIZE = 1000;
/** A page that is a few short is not the last: a store may leave records of its own out of it. */
const NEARLY_FULL = 0.9 * BATCH_SIZE;
/** From one batch to the next. Under load, a transaction for each commit would cost more than the commands do. */
const INTERVAL_MS = 100;
/** Longer than one statement may wait, so that a turn lost to another server's slow batch is no stall. */
const STALLED_AFTER_MS = 5000;

/**
 * Feeds the store's events to the projections, in commit order. Their rows and the checkpoint change in one
 * transaction, which starts by moving the checkpoint, so of several servers only one applies each batch.
 */
@Injectable()
export class Projector implements OnModuleInit {
  private projections: Projection[] = [];
  private behindSince: number | undefined;
  private lastPosition: string | undefined;
  private stall: Stall | undefined;

  constructor(
    @Inject(EVENT_STORE) private readonly store: EventStore,
    @Inject(READ_MODELS) private readonly db: ReadModels,
    @Inject(LOGGER) private readonly logger: Logger,
    private readonly shutdown: Shutdown,
    private readonly background: BackgroundWork,
    private readonly metrics: Metrics,
    private readonly discovery: DiscoveryService,
  ) {}

  onModuleInit(): void {
    this.projections = discover(this.discovery, Projects)
      .sort((a, b) => Number(a.mark.readsOthers) - Number(b.mark.readsOthers))
      .map(({ instance }) => instance as Projection);
    this.background.afterCommits('Projecting events', () => this.catchUp());
    this.metrics.gauge(
      'skald_projection_lag_seconds',
      'How long the projections have been behind the store',
      () => (this.behindSince === undefined ? 0 : (Date.now() - this.behindSince) / 1000),
    );
  }

  /** Starts the read models afresh if they are not of this store's history, as after restoring a backup of it. */
  async checkHistory(): Promise<void> {
    const { last_stream: stream, last_version: version, last_digest: digest } = await this.checkpoint();
    if (version === 0) return;
    const [event] = await this.store.read(stream, version - 1, 1);
    // A later version means that it has been truncated since.
    if (event && (event.version > version || sha256(event.data) === digest)) return;
    this.logger.warn('The read models are not of this store, and will be rebuilt');
    await this.clear();
  }

  /** Throws what has kept the projections from moving, if something has. Being behind is no failure. */
  checkProgress(): void {
    if (this.stall && performance.now() - this.stall.since > STALLED_AFTER_MS) throw this.stall.error;
  }

  /** Returns how many events the read models now reflect. */
  async rebuild(onProgress?: (events: number) => void): Promise<number> {
    await this.clear();
    let count = 0;
    await this.reachHead({ onProgress: (events) => onProgress?.((count = events)) });
    return count;
  }

  /** Projects all that is stored by now, and does not chase what servers append meanwhile. False if time ran out. */
  async reachHead({ until = Infinity, onProgress }: Reaching = {}): Promise<boolean> {
    const goal = this.store.sequenceAt(await this.store.head());
    for (;;) {
      const { reached, isThere } = await this.step();
      onProgress?.(reached.events);
      if (isThere || this.store.sequenceAt(reached.position) >= goal) return true;
      if (Date.now() > until) return false;
      await setImmediate();
    }
  }

  /** A transaction that no batch and no rebuild overlaps, for rows that are too slow to work out in `apply`. */
  betweenBatches(work: (transaction: ReadModels) => Promise<void>): Promise<void> {
    return this.db.transaction().execute(async (transaction) => {
      await transaction.updateTable('checkpoint').set({ id: 1 }).execute();
      await work(transaction);
    });
  }

  private async catchUp(): Promise<void> {
    while (!this.shutdown.hasBegun) {
      const [readAt, next] = [Date.now(), performance.now() + INTERVAL_MS];
      this.behindSince ??= readAt;
      const { isThere, isNearlyThere } = await this.stepNotingStalls();
      if (isThere) break;
      if (isNearlyThere) this.behindSince = readAt;
      await (isNearlyThere ? setTimeout(Math.max(0, next - performance.now())) : setImmediate());
    }
    this.behindSince = undefined;
  }

  private async stepNotingStalls(): Promise<Step> {
    const began = performance.now();
    try {
      const step = await this.step();
      this.stall = undefined;
      return step;
    } catch (error) {
      this.stall = { since: this.stall?.since ?? began, error };
      throw error;
    }
  }

  private async step(): Promise<Step> {
    const checkpoint = await this.checkpoint();
    // Whichever server moved it, the read models are getting on.
    if (checkpoint.position !== this.lastPosition) this.stall = undefined;
    this.lastPosition = checkpoint.position;
    const page = await this.store.readAll(checkpoint.position, BATCH_SIZE);
    const isThere = page.position === checkpoint.position;
    const moved = { position: page.position, events: checkpoint.events + page.events.length };
    return {
      reached: !isThere && (await this.apply(checkpoint, page)) ? moved : checkpoint,
      isThere,
      isNearlyThere: page.events.length < NEARLY_FULL,
    };
  }

  private apply(from: Checkpoint, { events, position }: Page): Promise<boolean> {
    const last = events.at(-1);
    const lastSeen = last && {
      last_stream: last.stream,
      last_version: last.version,
      last_digest: sha256(last.data),
    };
    return this.db.transaction().execute(async (transaction) => {
      const { numUpdatedRows } = await transaction
        .updateTable('checkpoint')
        .set({ position, events: from.events + events.length, ...lastSeen })
        .where('position', '=', from.position)
        .executeTakeFirst();
      if (numUpdatedRows === 0n) return false;
      const { erased, batch } = withoutErased(events);
      if (erased.length > 0) {
        for (const projection of this.projections) await projection.forget?.(transaction, erased);
      }
      for (const projection of this.projections) await projection.apply(transaction, batch);
      return true;
    });
  }

  private async checkpoint(): Promise<Checkpoint> {
    const checkpoint = await this.db.selectFrom('checkpoint').selectAll().executeTakeFirst();
    return checkpoint ?? this.clear();
  }

  private clear(): Promise<Checkpoint> {
    const start = {
      id: 1,
      position: this.store.start,
      events: 0,
      last_stream: '',
      last_version: 0,
      last_digest: '',
    };
    return this.db.transaction().execute(async (transaction) => {
      await transaction
        .insertInto('checkpoint')
        .values(start)
        .onConflict((conflict) => conflict.column('id').doUpdateSet(start))
        .execute();
      await emptyDerivedTables(transaction);
      return start;
    });
  }
}

function withoutErased(events: readonly CommittedEvent[]): { erased: Erased[]; batch: Batch } {
  const markers = new Map(events.filter(isMarker).map((marker) => [marker.stream, marker]));
  if (markers.size === 0) return { erased: [], batch: { events } };
  return {
    erased: [...markers.values()].map(erasedBy),
    batch: { events: events.filter(({ stream, version }) => version >= (markers.get(stream)?.version ?? 0)) },
  };
}
