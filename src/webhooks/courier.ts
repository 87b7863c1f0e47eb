import { VersionConflict } from '@skald/event-store';
import type { Logger } from 'pino';
import type { Feed, FeedEntry } from '../feed/feed';
import type { Metrics } from '../operations/metrics';
import type { Keyring } from '../secrets/keyring';
import { post, secretOf } from './receiver';
import type { Refused } from './receiver';
import type { Progress, Registration, WebhookRecords } from './webhook-records';

const PAGE = 50;
const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 300_000;
/** A lease outlasts a try by this much, and is renewed before a try when under half of that would be left. */
const LEASE_MARGIN_MS = 4000;
/** How often a server looks whether the one that has the lease has given it up. */
const STANDBY_MS = 1000;

export interface CourierServices {
  /** Names this run of this server. */
  readonly holder: string;
  readonly timeoutMs: number;
  readonly stop: AbortSignal;
  readonly records: WebhookRecords;
  readonly feed: Feed;
  readonly keyring: Keyring;
  readonly metrics: Metrics;
  readonly logger: Logger;
}

/**
 * Delivers one webhook's events from one server. Each acknowledgement is stored before the next event is sent, so
 * after any failure only the last one can come again. The lease keeps other servers from sending them too.
 */
export class Courier {
  isBusy = false;

  private progress: Progress | undefined;
  /** Nothing is left to deliver up to this cursor. */
  private searched = 0;
  private restUntil = 0;

  constructor(
    private readonly webhookId: string,
    private readonly services: CourierServices,
  ) {}

  /** `top` is the feed's. */
  mayHaveWork(top: number): boolean {
    return !this.isBusy && top > this.searched && Date.now() >= this.restUntil;
  }

  async work(): Promise<void> {
    this.isBusy = true;
    try {
      await this.deliverAll();
    } catch (error) {
      this.restUntil = Date.now() + STANDBY_MS;
      if (!(error instanceof VersionConflict) && !this.services.stop.aborted) throw error;
    } finally {
      this.isBusy = false;
    }
  }

  /** Lets another server go on at once. */
  async release(): Promise<void> {
    const { progress } = this;
    if (progress?.lease?.holder !== this.services.holder || progress.lease.until < Date.now()) return;
    await this.services.records.advance(this.webhookId, progress, { lease: undefined });
  }

  private async deliverAll(): Promise<void> {
    const { webhookId, services } = this;
    const { records, feed, holder } = services;
    const registration = await records.registration(webhookId);
    if (!registration) {
      this.retire();
      return;
    }
    let progress = (this.progress = await records.progress(webhookId, registration, this.progress));
    const { lease, retryAt = 0 } = progress;
    const isAnothers = lease !== undefined && lease.holder !== holder && lease.until > Date.now();
    this.restUntil = Math.max(retryAt, isAnothers ? Date.now() + STANDBY_MS : 0);
    if (this.restUntil > Date.now()) return;

    const query = { types: registration.types, practice: registration.practice, context: true };
    for (let hasMore = true; hasMore;) {
      const page = await feed.page(query, Math.max(progress.position, this.searched), PAGE);
      for (const entry of page.entries) {
        if (!(await records.registration(webhookId))) {
          this.retire();
          return;
        }
        progress = await this.deliver(registration, progress, entry);
        if (progress.failures > 0) return;
      }
      ({ hasMore, searched: this.searched } = page);
    }
  }

  private retire(): void {
    this.searched = Infinity;
  }

  private async deliver(registration: Registration, before: Progress, entry: FeedEntry): Promise<Progress> {
    const { timeoutMs, holder, metrics, logger, stop } = this.services;
    stop.throwIfAborted();
    const newLease = (): Progress['lease'] => ({ holder, until: Date.now() + timeoutMs + LEASE_MARGIN_MS });
    let progress = before;
    // A loop, since storing a lease can take so long that it runs out.
    while (
      progress.lease?.holder !== holder ||
      progress.lease.until < Date.now() + timeoutMs + LEASE_MARGIN_MS / 2
    ) {
      progress = await this.save(progress, { lease: newLease() });
    }

    const refused = await this.send(registration, entry);
    metrics.webhookTries.inc({ outcome: refused ? 'failed' : 'delivered' });
    if (!refused) {
      return this.save(progress, { position: entry.id, failures: 0, retryAt: undefined, lease: newLease() });
    }
    if (progress.failures === 0) {
      logger.warn({ webhookId: this.webhookId, ...refused }, 'A webhook is failing');
    }
    this.restUntil = Date.now() + Math.min(FIRST_WAIT_MS * 2 ** progress.failures, LONGEST_WAIT_MS);
    // Without the lease, since another server may be able to reach the receiver.
    return this.save(progress, {
      failures: progress.failures + 1,
      retryAt: this.restUntil,
      lastFailure: { at: new Date().toISOString(), ...refused },
      lease: undefined,
    });
  }

  private async send(registration: Registration, entry: FeedEntry): Promise<Refused | undefined> {
    const secret = secretOf(this.services.keyring, this.webhookId, registration);
    if (secret === undefined) {
      return { reason: 'it was registered with a secret that is no longer in SKALD_SECRET' };
    }
    return post({ url: registration.url, secret }, entry, this.services);
  }

  private async save(from: Progress, changes: Partial<Progress>): Promise<Progress> {
    return (this.progress = await this.services.records.advance(this.webhookId, from, changes));
  }
}
