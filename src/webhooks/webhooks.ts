import { Inject, Injectable } from '@nestjs/common';
import type { EventStore } from '@skald/event-store';
import { battleStream } from '../battles/log/battle-log';
import { Feed } from '../feed/feed';
import { FeedSources } from '../feed/feed-sources';
import { EVENT_STORE } from '../injection';
import { Projector } from '../projections/projector';
import { requireSameRequest } from '../requests/idempotency';
import type { Idempotency } from '../requests/idempotency';
import { invalidField, notFound, Rejection } from '../requests/rejection';
import { idToCreate } from '../secrets/derived-ids';
import { Keyring } from '../secrets/keyring';
import { retryingConflicts } from '../storage/stream-queue';
import { DeliveriesProcess } from './deliveries.process';
import { secretOf } from './receiver';
import { WebhookRecords, webhookStream } from './webhook-records';
import type { Registration } from './webhook-records';
import { MAX_LAG } from './webhook-schemas';
import type { NewWebhook, NewWebhookDto, WebhookView } from './webhook-schemas';

/** How long a list waits for the read models. */
const PATIENCE_MS = 2000;

/** What the operator does with webhooks. */
@Injectable()
export class Webhooks {
  constructor(
    @Inject(EVENT_STORE) readonly store: EventStore,
    readonly keyring: Keyring,
    private readonly records: WebhookRecords,
    private readonly deliveries: DeliveriesProcess,
    private readonly feed: Feed,
    private readonly sources: FeedSources,
    private readonly projector: Projector,
  ) {}

  create(body: NewWebhookDto, idempotency: Idempotency | undefined): Promise<NewWebhook> {
    return retryingConflicts(async () => {
      const { id, first } = await idToCreate(
        this,
        { streamOf: webhookStream, scope: 'webhook' },
        idempotency,
      );
      const registration = first
        ? await this.records.registration(id)
        : await this.register(id, body, idempotency);
      const secret = registration && secretOf(this.keyring, id, registration);
      if (!registration || secret === undefined) {
        throw new Rejection(
          'gone',
          'webhook-ended',
          `this key made webhook ${id}, which has ended or lost its secret`,
        );
      }
      if (idempotency) requireSameRequest(idempotency, registration.fingerprint);
      return { webhookId: id, secret, ...this.sources.warningsAbout(body.types) };
    });
  }

  async get(webhookId: string): Promise<WebhookView> {
    const registration = await this.records.registration(webhookId);
    if (!registration) throw notFound('webhook', webhookId);
    return this.viewOf(webhookId, registration);
  }

  async list(): Promise<WebhookView[]> {
    await this.projector.reachHead({ until: Date.now() + PATIENCE_MS });
    const views: WebhookView[] = [];
    for (const webhookId of await this.deliveries.webhookIds()) {
      const registration = await this.records.registration(webhookId);
      if (registration) views.push(await this.viewOf(webhookId, registration));
    }
    return views;
  }

  /** The first of these that had yet to be given some event of this battle. */
  async awaiting(webhooks: readonly WebhookView[], battleId: string): Promise<WebhookView | undefined> {
    for (const webhook of webhooks) {
      if (await this.feed.hasEventsOf(battleStream(battleId), webhook, Number(webhook.position))) {
        return webhook;
      }
    }
    return undefined;
  }

  async end(webhookId: string): Promise<void> {
    if (!(await this.records.end(webhookId))) throw notFound('webhook', webhookId);
  }

  private async register(
    webhookId: string,
    { url, types, practice, cursor }: NewWebhookDto,
    idempotency: Idempotency | undefined,
  ): Promise<Registration> {
    const now = this.store.sequenceAt(await this.store.head());
    if (Number(cursor) > now) throw invalidField('cursor', `is past the end of the feed, which is at ${now}`);
    const registration = {
      url,
      types,
      practice,
      start: Number(cursor ?? now),
      secretId: this.keyring.newest.id,
      createdAt: new Date().toISOString(),
      fingerprint: idempotency?.fingerprint,
    };
    await this.records.register(webhookId, registration);
    return registration;
  }

  private async viewOf(webhookId: string, registration: Registration): Promise<WebhookView> {
    const { url, types, practice, createdAt } = registration;
    const {
      position,
      failures,
      retryAt,
      lastFailure = null,
    } = await this.records.progress(webhookId, registration);
    const { count, since = Infinity } = await this.feed.backlog(registration, position, MAX_LAG);
    return {
      webhookId,
      url,
      types,
      practice,
      createdAt,
      position: String(position),
      lag: count,
      lagSeconds: Math.max(0, Date.now() - since) / 1000,
      failures,
      retryAt: retryAt === undefined ? null : new Date(retryAt).toISOString(),
      lastFailure,
    };
  }
}
