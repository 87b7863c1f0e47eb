import { randomUUID } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import { Inject, Injectable } from '@nestjs/common';
import type { OnModuleInit } from '@nestjs/common';
import { StoreUnavailable } from '@skald/event-store';
import type { Logger } from 'pino';
import { Feed } from '../feed/feed';
import { LOGGER, READ_MODELS } from '../injection';
import { BackgroundWork } from '../operations/background-work';
import { Metrics } from '../operations/metrics';
import { Shutdown } from '../operations/shutdown';
import { Projects } from '../projections/projector';
import type { Batch, Projection } from '../projections/projector';
import { Keyring } from '../secrets/keyring';
import { Settings } from '../settings/settings';
import type { ReadModels } from '../storage/read-models';
import { Courier } from './courier';
import type { CourierServices } from './courier';
import { REGISTERED, webhookIdOf, WebhookRecords } from './webhook-records';

const POLL_MS = 100;

/** Keeps the list of webhooks, and a courier for each. They work side by side, so a dead receiver delays only itself. */
@Injectable()
@Projects({ readsOthers: false })
export class DeliveriesProcess implements Projection, OnModuleInit, CourierServices {
  readonly holder = randomUUID();
  readonly timeoutMs: number;
  readonly stop: AbortSignal;

  private couriers = new Map<string, Courier>();
  private readonly underWay = new Set<Promise<void>>();

  constructor(
    @Inject(READ_MODELS) private readonly db: ReadModels,
    @Inject(LOGGER) readonly logger: Logger,
    readonly records: WebhookRecords,
    readonly feed: Feed,
    readonly keyring: Keyring,
    readonly metrics: Metrics,
    private readonly background: BackgroundWork,
    shutdown: Shutdown,
    settings: Settings,
  ) {
    this.timeoutMs = settings.webhookTimeoutSeconds * 1000;
    const stopping = new AbortController();
    setMaxListeners(0, (this.stop = stopping.signal));
    shutdown.begun$.subscribe(() => {
      stopping.abort();
      void shutdown.track(this.handOver());
    });
  }

  onModuleInit(): void {
    this.background.every(POLL_MS, 'Looking for events to deliver', () => this.dispatch());
  }

  async apply(db: ReadModels, { events }: Batch): Promise<void> {
    for (const { stream, type, sequence } of events) {
      const webhookId = webhookIdOf(stream);
      if (webhookId === undefined) continue;
      await (type === REGISTERED
        ? db.insertInto('webhooks').values({ webhook_id: webhookId, seq: sequence }).execute()
        : db.deleteFrom('webhooks').where('webhook_id', '=', webhookId).execute());
    }
  }

  /** Oldest first. */
  async webhookIds(): Promise<string[]> {
    const rows = await this.db.selectFrom('webhooks').select('webhook_id').orderBy('seq').execute();
    return rows.map((row) => row.webhook_id);
  }

  private async dispatch(): Promise<void> {
    const ids = await this.webhookIds();
    // One that a rebuild has taken off the list keeps its courier, or this server could come to have two for it.
    const kept = [...this.couriers].filter(([id, courier]) => ids.includes(id) || courier.isBusy);
    this.couriers = new Map(kept);
    for (const id of ids) if (!this.couriers.has(id)) this.couriers.set(id, new Courier(id, this));
    if (ids.length === 0) return;

    const top = await this.feed.top();
    for (const [webhookId, courier] of this.couriers) {
      if (this.stop.aborted || !courier.mayHaveWork(top)) continue;
      const work = courier
        .work()
        .catch((err: unknown) => {
          // An outage is in the log already.
          if (!(err instanceof StoreUnavailable)) {
            this.logger.error({ err, webhookId }, 'A webhook could not be served');
          }
        })
        .finally(() => this.underWay.delete(work));
      this.underWay.add(work);
    }
  }

  private async handOver(): Promise<void> {
    await Promise.all(this.underWay);
    await Promise.allSettled([...this.couriers.values()].map((courier) => courier.release()));
  }
}
