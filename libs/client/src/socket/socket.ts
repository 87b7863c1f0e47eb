import type { Envelope } from '@skald/engine/rules';
import type { Start } from '../battles/follow';
import { isTransient } from '../http/backoff';
import { DEFAULT_SILENCE_MS } from '../http/event-stream';
import type { StreamOptions } from '../http/event-stream';
import { triesOf } from '../http/transport';
import type { Transport, WriteOptions } from '../http/transport';
import { Connection } from './connection';
import { Inbox } from './inbox';

/** The server ends a socket that sends more than 32 KiB at once, and UTF-8 has up to three bytes for a character. */
const MAX_COMMAND_LENGTH = 10_000;

/** Commands and followed battles, on one WebSocket that is opened when it is needed, and again when it was lost. */
export class Socket {
  private current: Connection | undefined;

  constructor(private readonly transport: Transport) {}

  send<Answer>(battleId: string, command: object, options: WriteOptions): Promise<Answer> {
    const { transport } = this;
    const text = JSON.stringify(command);
    if (text.length + battleId.length + (options.idempotencyKey?.length ?? 0) > MAX_COMMAND_LENGTH) {
      return transport.write(['battles', battleId, 'commands'], command, options);
    }
    // A copy, so that each try has the same body whatever the caller does with its own.
    const frame = { type: 'command', battleId, command: JSON.parse(text) as unknown };
    const tries = triesOf(options);
    return transport.persist({ tries, signal: options.signal }, async () => {
      options.signal?.throwIfAborted();
      const inbox = new Inbox(this.connection, { ...frame, ...tries.next });
      try {
        for (;;) {
          const reply = await inbox.next(transport.timeoutMs, options.signal);
          if (reply?.type === 'answer') return reply.answer as Answer;
        }
      } finally {
        inbox.close();
      }
    });
  }

  /** Each event once and in order, until the battle closes. It resumes for as long as that takes. */
  async *follow(
    { after, ...battle }: Start,
    { signal, onConnection, silenceMs = DEFAULT_SILENCE_MS }: StreamOptions,
  ): AsyncGenerator<Envelope, void> {
    let isConnected = false;
    for (let failures = 1; ; failures++) {
      signal?.throwIfAborted();
      const inbox = new Inbox(this.connection, { type: 'follow', ...battle, after }, { type: 'unfollow' });
      try {
        for (let reply; (reply = await inbox.next(silenceMs, signal));) {
          if (reply.type === 'ended') return;
          if (reply.type === 'following' && !isConnected) onConnection?.(true);
          isConnected ||= reply.type === 'following';
          if (isConnected) failures = 1;
          for (const event of reply.type === 'events' ? reply.events : []) {
            signal?.throwIfAborted();
            after = event.version;
            yield event;
            if (event.type === 'BattleClosed') return;
          }
        }
      } catch (error) {
        if (!isTransient(error)) throw error;
        isConnected = false;
        onConnection?.(false);
        await this.transport.backOff(failures, error, signal);
      } finally {
        inbox.close();
      }
    }
  }

  private get connection(): Connection {
    if (!this.current || this.current.isLost) {
      const [url] = this.transport.prepare({ path: ['socket'] });
      this.current = new Connection(url, this.transport.options.token);
    }
    return this.current;
  }
}
