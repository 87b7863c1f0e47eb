import type { Connection, Listener, Reply } from './connection';

/** A WebSocket cannot be made to wait for one slow reader, so that one stops following until it has caught up. */
const MAX_UNREAD_EVENTS = 2000;

/** The replies to one request, to be taken one at a time. The connection counts as lost if it stays silent while one is awaited. */
export class Inbox implements Listener {
  private readonly id: number;
  private readonly replies: Reply[] = [];
  private failure: Error | undefined;
  private wake: (() => void) | undefined;
  private unreadEvents = 0;

  /** `farewell` calls the request off. */
  constructor(
    private readonly connection: Connection,
    frame: object,
    private readonly farewell?: object,
  ) {
    this.id = connection.request(frame, this);
  }

  /** Undefined once all are taken, if the request was called off because too many waited. */
  async next(silenceMs: number, signal: AbortSignal | undefined): Promise<Reply | undefined> {
    signal?.throwIfAborted();
    if (this.replies.length === 0 && !this.failure && !this.isOverrun) await this.arrival(silenceMs, signal);
    signal?.throwIfAborted();
    const reply = this.replies.shift();
    if (!reply && this.failure) throw this.failure;
    if (!this.isOverrun) this.unreadEvents -= countOf(reply);
    return reply;
  }

  close(): void {
    this.connection.forget(this.id, this.farewell);
  }

  onReply(reply: Reply): void {
    // A heartbeat breaks the silence of a battle that is followed. It is no sign that an answer will come.
    if (reply.id === undefined && (!this.wake || !this.farewell)) return;
    this.replies.push(reply);
    this.unreadEvents += countOf(reply);
    if (reply.type === 'answer' || reply.type === 'ended') this.connection.forget(this.id);
    else if (this.isOverrun) this.close();
    this.wake?.();
  }

  onFailure(error: Error): void {
    this.failure = error;
    this.wake?.();
  }

  private get isOverrun(): boolean {
    return this.unreadEvents > MAX_UNREAD_EVENTS;
  }

  private arrival(silenceMs: number, signal: AbortSignal | undefined): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(() => this.connection.onLoss(`it was silent for ${silenceMs} ms`), silenceMs);
      const wake = (): void => {
        clearTimeout(timer);
        signal?.removeEventListener('abort', wake);
        this.wake = undefined;
        resolve();
      };
      this.wake = wake;
      signal?.addEventListener('abort', wake);
    });
  }
}

function countOf(reply: Reply | undefined): number {
  return reply?.type === 'events' ? reply.events.length : 0;
}
