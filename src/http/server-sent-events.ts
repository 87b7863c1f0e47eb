import { once } from 'node:events';
import type { ServerResponse } from 'node:http';
import { invalidField } from '../requests/rejection';
import type { HttpRequest } from './exchange';

/** Where a client that reconnects wants to go on from. `what` says what an id is. */
export function lastEventIdOf({ headers }: HttpRequest, digits: number, what: string): number | undefined {
  const id = String(headers['last-event-id'] ?? '');
  if (!/^\d*$/.test(id) || id.length > digits) throw invalidField('Last-Event-ID', `must be ${what}`);
  return id === '' ? undefined : Number(id);
}

/** Writes one client's events, no faster than it takes them. Each text has to be a single line. */
export class ServerSentEvents {
  private readonly closed = new AbortController();

  constructor(
    private readonly response: ServerResponse,
    private readonly stallMs: number,
  ) {
    response.once('close', () => this.closed.abort());
  }

  send(events: readonly { readonly id: number; readonly data: string }[]): Promise<void> {
    return this.write(events.map(({ id, data }) => `id: ${id}\ndata: ${data}\n\n`).join(''));
  }

  comment(text = ''): Promise<void> {
    return this.write(`:${text}\n\n`);
  }

  end(): Promise<void> {
    this.response.end();
    return this.taken('finish');
  }

  private async write(text: string): Promise<void> {
    this.closed.signal.throwIfAborted();
    if (this.response.writableEnded || this.response.write(text)) return;
    await this.taken('drain');
  }

  /** Rejects when the reader has gone, or has taken nothing for too long. */
  private async taken(sign: 'drain' | 'finish'): Promise<void> {
    const stalled = setTimeout(() => this.closed.abort(), this.stallMs).unref();
    await once(this.response, sign, { signal: this.closed.signal }).finally(() => clearTimeout(stalled));
  }
}
