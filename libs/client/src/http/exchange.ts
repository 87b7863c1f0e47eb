import { ConnectionError, SkaldError } from '../errors';
import type { Problem } from '../errors';
import { readRetryAfter } from './backoff';

export type Fetch = (url: string, init: RequestInit) => Promise<Response>;

/** One try at a request. It is given up when the server stays silent, before its reply or in the middle of it. */
export class Exchange {
  private readonly cutter = new AbortController();
  private readonly cut = (): void => this.cutter.abort();

  constructor(
    private readonly url: URL,
    private readonly silenceMs: number,
    private readonly signal: AbortSignal | undefined,
  ) {
    signal?.throwIfAborted();
    signal?.addEventListener('abort', this.cut);
  }

  /** The reply, if it is a success. */
  async open(fetch: Fetch, init: RequestInit): Promise<Response> {
    const response = await this.heard(fetch(this.url.href, { ...init, signal: this.cutter.signal }));
    if (response.ok) return response;
    const { status, headers } = response;
    throw refusalIn(this.url, status, await this.text(response), headers.get('retry-after'));
  }

  async *pieces({ body }: Response): AsyncGenerator<string> {
    if (!body) return;
    const reader = (body as ReadableStream<Uint8Array>).getReader();
    const decoder = new TextDecoder();
    for (;;) {
      const { done, value } = await this.heard(reader.read());
      if (done) return;
      yield decoder.decode(value, { stream: true });
    }
  }

  async text(response: Response): Promise<string> {
    let text = '';
    for await (const piece of this.pieces(response)) text += piece;
    return text;
  }

  /** Lets go of the connection, if its reply was not read to the end. */
  close(): void {
    this.signal?.removeEventListener('abort', this.cut);
    this.cut();
  }

  private async heard<Value>(awaited: Promise<Value>): Promise<Value> {
    const silence = (): void => this.cutter.abort(new Error(`it was silent for ${this.silenceMs} ms`));
    const timer = setTimeout(silence, this.silenceMs);
    try {
      return await awaited;
    } catch (error) {
      this.signal?.throwIfAborted();
      throw new ConnectionError(this.url.origin, this.cutter.signal.reason ?? error);
    } finally {
      clearTimeout(timer);
    }
  }
}

/** Of a reply that is no success. */
export function refusalIn(
  { origin }: URL,
  status: number,
  body: string,
  retryAfter: string | null,
): SkaldError {
  const problem = problemIn(body) ?? {
    code: 'unexpected-reply',
    detail: `${origin} answered ${status}, and not as Skald does`,
  };
  return new SkaldError({ ...problem, status }, readRetryAfter(retryAfter));
}

function problemIn(text: string): Problem | undefined {
  try {
    const body = JSON.parse(text) as Partial<Problem>;
    return typeof body.code === 'string' && typeof body.detail === 'string' ? (body as Problem) : undefined;
  } catch {
    return undefined;
  }
}
