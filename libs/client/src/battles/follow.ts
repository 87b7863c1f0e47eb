import type { Envelope } from '@skald/engine/rules';
import { createParser } from 'eventsource-parser';
import { ConnectionError, SkaldError } from '../errors';
import { isTransient } from '../http/backoff';
import { Exchange } from '../http/exchange';
import type { CallOptions, Transport } from '../http/transport';

export interface FollowOptions extends CallOptions {
  /** The version to start after. From the first event by default. */
  readonly after?: number;
  /** Told when the stream opens, and when it is lost. */
  readonly onConnection?: (isConnected: boolean) => void;
  /** The silence that counts as a lost stream. By default 45 seconds, which is three of the server's heartbeats. */
  readonly silenceMs?: number;
}

const DEFAULT_SILENCE_MS = 45_000;

/** Each event once and in order, until `BattleClosed`. It reconnects for as long as that takes. */
export async function* follow(
  transport: Transport,
  { battleId, view }: { readonly battleId: string; readonly view?: string },
  { after = 0, signal, onConnection, silenceMs = DEFAULT_SILENCE_MS }: FollowOptions,
): AsyncGenerator<Envelope, void> {
  for (let failures = 1; ; failures++) {
    const [url, init] = transport.prepare({ path: ['battles', battleId, 'stream'], query: { after, view } });
    const exchange = new Exchange(url, silenceMs, signal);
    try {
      const response = await exchange.open(transport.fetch, init);
      if (response.status === 204) return;
      requireEventStream(response, url);
      onConnection?.(true);
      for await (const piece of messagesIn(exchange.pieces(response))) {
        failures = 1;
        for (const event of piece) {
          signal?.throwIfAborted();
          after = event.version;
          yield event;
          if (event.type === 'BattleClosed') return;
        }
      }
      throw new ConnectionError(url.origin, 'the stream ended before the battle');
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

/** The events that each piece of text completes. One that is cut short is never given. */
async function* messagesIn(pieces: AsyncIterable<string>): AsyncGenerator<Envelope[]> {
  const events: Envelope[] = [];
  const parser = createParser({ onEvent: ({ data }) => events.push(JSON.parse(data) as Envelope) });
  for await (const piece of pieces) {
    parser.feed(piece);
    yield events.splice(0);
  }
}
