import type { Envelope } from '@skald/engine/rules';
import { messagesOf } from '../http/event-stream';
import type { StreamOptions } from '../http/event-stream';
import type { Call, Transport } from '../http/transport';

export interface FollowOptions extends StreamOptions {
  /** The version to start after. From the first event by default. */
  readonly after?: number;
}

export interface Start {
  readonly battleId: string;
  readonly view: string | undefined;
  readonly after: number;
}

/** Each event once and in order, until `BattleClosed`. It reconnects for as long as that takes. */
export async function* follow(
  transport: Transport,
  { battleId, view, after }: Start,
  options: StreamOptions,
): AsyncGenerator<Envelope, void> {
  const resume = (): Call => ({ path: ['battles', battleId, 'stream'], query: { after, view } });
  for await (const { data } of messagesOf(transport, resume, options)) {
    const event = JSON.parse(data) as Envelope;
    after = event.version;
    yield event;
    if (event.type === 'BattleClosed') return;
  }
}
