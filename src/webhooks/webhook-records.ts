import { Inject, Injectable } from '@nestjs/common';
import type { EventStore, StoredEvent } from '@skald/event-store';
import { z } from 'zod';
import { EVENT_STORE } from '../injection';
import { readWhole } from '../storage/read-stream';
import { retryingConflicts } from '../storage/stream-queue';

// A webhook's place is in the store and not in the read models, which may be rebuilt, and on KurrentDB are not shared.

export const REGISTERED = 'WebhookRegistered';
const ENDED = 'WebhookEnded';

const PREFIX = 'webhook-';
/** Each record of progress replaces the ones before, which are truncated once there are this many. */
const KEPT_PROGRESS = 100;

export interface Registration {
  readonly url: string;
  readonly types?: readonly string[];
  readonly practice?: boolean;
  /** The feed cursor that it begins after. */
  readonly start: number;
  /** Of the installation's secret that its own is derived from. */
  readonly secretId: string;
  readonly createdAt: string;
  readonly fingerprint?: string;
}

export const failureSchema = z.object({
  at: z.string(),
  reason: z.string().describe("In Skald's words. Of a receiver's reply only the status is kept"),
  status: z.int().optional(),
});
export type Failure = z.infer<typeof failureSchema>;

export interface Progress {
  /** Of its stream. */
  readonly version: number;
  /** The cursor of the last event that was acknowledged. */
  readonly position: number;
  /** No other server delivers until this time. */
  readonly lease?: { readonly holder: string; readonly until: number } | undefined;
  /** Since the last success. */
  readonly failures: number;
  readonly retryAt?: number | undefined;
  readonly lastFailure?: Failure | undefined;
}

export function webhookStream(webhookId: string): string {
  return PREFIX + webhookId;
}

export function webhookIdOf(stream: string): string | undefined {
  return stream.startsWith(PREFIX) ? stream.slice(PREFIX.length) : undefined;
}

function registrationIn({ type, data }: StoredEvent): Registration | undefined {
  return type === REGISTERED ? (JSON.parse(data) as Registration) : undefined;
}

/** Each webhook has two streams, so that ending it never has to win a race against its deliveries. */
@Injectable()
export class WebhookRecords {
  constructor(@Inject(EVENT_STORE) private readonly store: EventStore) {}

  register(webhookId: string, registration: Registration): Promise<void> {
    return this.store.append(webhookStream(webhookId), 0, [
      { type: REGISTERED, data: JSON.stringify(registration) },
    ]);
  }

  /** Undefined once it has ended. */
  async registration(webhookId: string): Promise<Registration | undefined> {
    const last = (await this.store.read(webhookStream(webhookId), 0, 2)).at(-1);
    return last && registrationIn(last);
  }

  /** Its URL goes too, since one often holds a key. False if there never was such a webhook. */
  end(webhookId: string): Promise<boolean> {
    const stream = webhookStream(webhookId);
    return retryingConflicts(async () => {
      const last = (await this.store.read(stream, 0, 2)).at(-1);
      if (!last) return false;
      if (last.type !== ENDED) await this.store.append(stream, 1, [{ type: ENDED, data: '{}' }]);
      await this.store.truncate(stream, 2);
      return true;
    });
  }

  /** `known` spares reading what it covers. */
  async progress(webhookId: string, { start }: Registration, known?: Progress): Promise<Progress> {
    const last = (await readWhole(this.store, progressStream(webhookId), known?.version)).at(-1);
    if (last) return { ...(JSON.parse(last.data) as Progress), version: last.version };
    return known ?? { version: 0, position: start, failures: 0 };
  }

  /** Rejects with `VersionConflict` if another server has taken over. */
  async advance(webhookId: string, from: Progress, changes: Partial<Progress>): Promise<Progress> {
    const stream = progressStream(webhookId);
    const { version, ...progress } = { ...from, ...changes };
    await this.store.append(stream, version, [
      { type: 'DeliveryProgressed', data: JSON.stringify(progress) },
    ]);
    if ((version + 1) % KEPT_PROGRESS === 0) await this.store.truncate(stream, version + 1);
    return { ...progress, version: version + 1 };
  }
}

function progressStream(webhookId: string): string {
  return `deliveries-${webhookId}`;
}
