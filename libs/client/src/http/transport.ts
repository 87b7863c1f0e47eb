import { SkaldError } from '../errors';
import type { ConnectionError } from '../errors';
import { DEFAULT_RETRY, delayAfter, isTransient, pause } from './backoff';
import type { RetryPolicy } from './backoff';
import { Exchange } from './exchange';
import type { Fetch } from './exchange';
import { Tries } from './tries';

export interface ClientOptions {
  /** Where the server is, such as `http://localhost:3000`. */
  readonly url: string;
  /** The operator's key, a seat token or a spectator token. */
  readonly token?: string | undefined;
  readonly retry?: Partial<RetryPolicy>;
  /** How long the server may be silent before a try is given up. 30 seconds by default. */
  readonly timeoutMs?: number;
  /** Told of each failure that will be tried again. */
  readonly onRetry?: (error: ConnectionError | SkaldError, delayMs: number) => void;
  readonly fetch?: Fetch;
  /** Sends battles' commands and follows battles over one WebSocket, rather than by a request each. */
  readonly socket?: boolean;
}

export interface CallOptions {
  readonly signal?: AbortSignal | undefined;
}

export interface WriteOptions extends CallOptions {
  /** Random by default. Give your own to repeat a request after your own process has restarted. */
  readonly idempotencyKey?: string | undefined;
}

export type Query = Readonly<
  Record<string, string | number | boolean | Date | readonly string[] | undefined>
>;

export interface Call extends CallOptions {
  readonly tries?: Tries;
  readonly method?: 'GET' | 'POST' | 'PUT' | 'DELETE';
  /** The segments after `/v1`. */
  readonly path: readonly string[];
  readonly query?: Query;
  /** A string is sent as plain text, and anything else as JSON. */
  readonly body?: object | string;
}

const DEFAULT_TIMEOUT_MS = 30_000;

/** 128 random bits. Unlike `randomUUID`, this also works on a page served over plain HTTP. */
export function randomId(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

export function triesOf({ idempotencyKey }: WriteOptions): Tries {
  return new Tries(idempotencyKey ?? randomId(), idempotencyKey !== undefined);
}

/** Sends requests until they are answered. Each one stores nothing, has a key or is idempotent, so any can be sent twice. */
export class Transport {
  readonly fetch: Fetch;
  readonly timeoutMs: number;
  private readonly retry: RetryPolicy;
  private readonly root: string;

  constructor(readonly options: ClientOptions) {
    if (!/^https?:\/\/[^/]/i.test(options.url)) {
      throw new TypeError(`url must start with http:// or https://, and "${options.url}" does not`);
    }
    if (options.token !== undefined && !/^[!-~]+$/.test(options.token)) {
      throw new TypeError('token must be printable ASCII, with no spaces');
    }
    const { origin, pathname } = new URL(options.url);
    this.root = `${origin}${pathname.replace(/\/$/, '')}/v1`;
    this.fetch = options.fetch ?? ((url, init) => fetch(url, init));
    this.timeoutMs = options.timeoutMs ?? DEFAULT_TIMEOUT_MS;
    this.retry = { ...DEFAULT_RETRY, ...options.retry };
  }

  get<Reply>(path: Call['path'], query: Query = {}, { signal }: CallOptions = {}): Promise<Reply> {
    return this.json({ path, query, signal });
  }

  /** A POST that stores something. */
  write<Reply>(path: Call['path'], body: object, options: WriteOptions = {}): Promise<Reply> {
    return this.json({ method: 'POST', path, body, signal: options.signal, tries: triesOf(options) });
  }

  async json<Reply>(call: Call): Promise<Reply> {
    const text = await this.text(call);
    try {
      return JSON.parse(text) as Reply;
    } catch {
      const detail = `${this.root} answered with something other than JSON`;
      throw new SkaldError({ status: 200, code: 'unexpected-reply', detail });
    }
  }

  async text(call: Call): Promise<string> {
    const [url, init] = this.prepare(call);
    return await this.persist(call, async () => {
      const exchange = new Exchange(url, this.timeoutMs, call.signal);
      try {
        return await exchange.text(
          await exchange.open(this.fetch, call.tries ? keyed(init, call.tries) : init),
        );
      } finally {
        exchange.close();
      }
    });
  }

  /** Tries until there is an answer, a refusal, or no more attempts. */
  async persist<Reply>(
    { tries, signal }: Pick<Call, 'tries' | 'signal'>,
    attempt: () => Promise<Reply>,
  ): Promise<Reply> {
    for (let failures = 0; ;) {
      try {
        return await attempt();
      } catch (error) {
        if (tries?.note(error) === 'send-again') continue;
        if (!isTransient(error) || ++failures >= this.retry.attempts) throw error;
        await this.backOff(failures, error, signal);
      }
    }
  }

  backOff(failures: number, error: ConnectionError | SkaldError, signal?: AbortSignal): Promise<void> {
    const delayMs = delayAfter(failures, error, this.retry);
    this.options.onRetry?.(error, delayMs);
    return pause(delayMs, signal);
  }

  prepare({ method = 'GET', path, query = {}, body }: Call): [URL, RequestInit] {
    const url = new URL([this.root, ...path.map(segmentOf)].join('/'));
    for (const [name, value] of Object.entries(query)) {
      if (value !== undefined) {
        url.searchParams.set(name, value instanceof Date ? value.toISOString() : String(value));
      }
    }
    const headers = new Headers();
    if (this.options.token !== undefined) headers.set('authorization', `Bearer ${this.options.token}`);
    if (body === undefined) return [url, { method, headers }];
    const isText = typeof body === 'string';
    headers.set('content-type', isText ? 'text/plain; charset=utf-8' : 'application/json');
    return [url, { method, headers, body: isText ? body : JSON.stringify(body) }];
  }
}

function keyed(init: RequestInit, { next: { key, epoch, retry } }: Tries): RequestInit {
  const headers = new Headers(init.headers);
  headers.set('idempotency-key', key);
  headers.set('idempotency-epoch', `${epoch}${retry ? '; retry' : ''}`);
  return { ...init, headers };
}

function segmentOf(id: string): string {
  // However it is escaped, a URL takes such a segment as a step to another route.
  if (/^\.{0,2}$/.test(id)) throw new TypeError(`the id "${id}" cannot be put in a URL`);
  return encodeURIComponent(id);
}
