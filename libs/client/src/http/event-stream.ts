import { createParser } from 'eventsource-parser';
import type { EventSourceMessage } from 'eventsource-parser';
import { ConnectionError, SkaldError } from '../errors';
import { isTransient } from './backoff';
import { Exchange } from './exchange';
import type { Call, CallOptions, Transport } from './transport';

export interface StreamOptions extends CallOptions {
  /** Told when the stream opens, and when it is lost. */
  readonly onConnection?: (isConnected: boolean) => void;
  /** The silence that counts as a lost stream. By default 45 seconds, which is three of the server's heartbeats. */
  readonly silenceMs?: number;
}

export const DEFAULT_SILENCE_MS = 45_000;

/** Server-sent events, until the server says that there are no more. Each time it connects, `resume` says from where. */
export async function* messagesOf(
  transport: Transport,
  resume: () => Call,
  { signal, onConnection, silenceMs = DEFAULT_SILENCE_MS }: StreamOptions,
): AsyncGenerator<EventSourceMessage, void> {
  for (let failures = 1; ; failures++) {
    const [url, init] = transport.prepare(resume());
    const exchange = new Exchange(url, silenceMs, signal);
    try {
      const response = await exchange.open(transport.fetch, init);
      if (response.status === 204) return;
      requireEventStream(response, url);
      onConnection?.(true);
      for await (const piece of messagesIn(exchange.pieces(response))) {
        failures = 1;
        for (const message of piece) {
          signal?.throwIfAborted();
          yield message;
        }
      }
      throw new ConnectionError(url.origin, 'the stream ended early');
    } catch (error) {
      if (!isTransient(error)) throw error;
      onConnection?.(false);
      await transport.backOff(failures, error, signal);
    } finally {
      exchange.close();
    }
  }
}

function requireEventStream({ headers, status }: Response, { origin }: URL): void {
  if (headers.get('content-type')?.startsWith('text/event-stream')) return;
  const detail = `${origin} answered with something other than an event stream`;
  throw new SkaldError({ status, code: 'unexpected-reply', detail });
}

/** The messages that each piece of text completes. One that is cut short is never given. */
async function* messagesIn(pieces: AsyncIterable<string>): AsyncGenerator<EventSourceMessage[]> {
  const messages: EventSourceMessage[] = [];
  const parser = createParser({ onEvent: (message) => messages.push(message) });
  for await (const piece of pieces) {
    parser.feed(piece);
    yield messages.splice(0);
  }
}
