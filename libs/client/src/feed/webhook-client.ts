import type { CallOptions, Transport } from '../http/transport';
import type { FeedEvent } from './feed-types';

export interface NewWebhook {
  readonly url: string;
  readonly types?: readonly (FeedEvent['type'] | (string & {}))[];
  /** Only the events of practice battles and forks, or only the others. */
  readonly practice?: boolean;
  /** A cursor of the feed to begin after. By default now. */
  readonly cursor?: string;
}

export interface CreatedWebhook {
  webhookId: string;
  /** For any Standard Webhooks library. No other reply has it. */
  secret: string;
  warnings?: string[];
}

export interface Webhook {
  webhookId: string;
  url: string;
  types?: readonly string[];
  practice?: boolean;
  createdAt: string;
  /** The feed cursor of the last event that its receiver took. */
  position: string;
  /** How many events wait. */
  lag: number;
  lagSeconds: number;
  /** Since the last success. */
  failures: number;
  retryAt: string | null;
  lastFailure: { at: string; reason: string; status?: number } | null;
}

/** The routes of one webhook. */
export class WebhookClient {
  /** @internal */
  constructor(
    private readonly transport: Transport,
    readonly id: string,
  ) {}

  get(options?: CallOptions): Promise<Webhook> {
    return this.transport.get(['webhooks', this.id], {}, options);
  }

  async end({ signal }: CallOptions = {}): Promise<void> {
    await this.transport.json({ method: 'DELETE', path: ['webhooks', this.id], signal });
  }
}
