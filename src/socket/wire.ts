import type { Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import type { WebSocket } from 'ws';
import { HEARTBEAT_MS } from '../battles/stream/open-streams';
import { CALLER_LEFT, REFUSAL_DELAY_MS } from '../http/connection';
import type { JsonText } from '../requests/json-text';

/** Past this many frames that have no reply yet, the next ones wait unread, in their sender's memory. */
const MAX_UNDER_WAY = 256;
/** A peer that has answered none of this many pings is gone. */
const MAX_UNANSWERED_PINGS = 3;

/** One WebSocket. It reads no faster than its frames are answered, and writes no faster than its peer takes them. */
export class Wire {
  /** Aborts when nobody is left to take a frame. */
  readonly departure: AbortSignal;

  private readonly unread: Buffer[] = [];
  private take: ((frame: Buffer) => Promise<void>) | undefined;
  private underWay = 0;
  private holds = 0;
  private drained: Promise<void> | undefined;
  private ending: (() => void) | undefined;

  constructor(
    private readonly webSocket: WebSocket,
    private readonly socket: Socket,
    private readonly stallMs: number,
  ) {
    const departure = new AbortController();
    this.departure = departure.signal;
    let unansweredPings = 0;
    const heartbeat = setInterval(() => {
      if (!webSocket.isPaused && unansweredPings++ === MAX_UNANSWERED_PINGS) webSocket.terminate();
      webSocket.ping();
      // A page cannot see pings.
      void this.send('{"type":"heartbeat"}');
    }, HEARTBEAT_MS);
    webSocket
      .on('pong', () => (unansweredPings = 0))
      // `ws` has answered a ping by now, and a peer that takes nothing must not pile those answers up.
      .on('ping', () => void this.written())
      .on('message', (frame: Buffer) => {
        if (!this.ending) this.unread.push(frame);
        this.flow();
      })
      // It has closed the socket already, with the code for what was wrong.
      .on('error', () => undefined)
      .once('close', () => {
        clearInterval(heartbeat);
        this.unread.length = 0;
        departure.abort(CALLER_LEFT);
      });
  }

  /** `take` is given each frame in order, and never rejects. */
  listen(take: (frame: Buffer) => Promise<void>): void {
    this.take = take;
  }

  /** Resolves when there is room for more, or the peer has gone. */
  send(frame: JsonText): Promise<void> | undefined {
    if (this.webSocket.readyState !== this.webSocket.OPEN) return undefined;
    // The answers of one commit then leave in one write.
    if (!this.socket.writableCorked) {
      this.socket.cork();
      process.nextTick(() => this.socket.uncork());
    }
    this.webSocket.send(frame);
    return this.written();
  }

  /** Holds back a refusal, and reads nothing meanwhile, so that its caller cannot ask again at once. */
  slowDown(): Promise<void> {
    return this.holding(sleep(REFUSAL_DELAY_MS));
  }

  /** Takes no more frames, and closes once those under way have their replies. So one that has none by then was never taken. */
  end(code: number, reason: string, lastFrame?: JsonText): void {
    this.ending ??= (): void => {
      if (lastFrame !== undefined) void this.send(lastFrame);
      this.webSocket.close(code, reason);
    };
    this.unread.length = 0;
    this.flow();
  }

  private written(): Promise<void> | undefined {
    if (this.socket.writableNeedDrain) this.drained ??= this.holding(this.drain());
    return this.drained;
  }

  private drain(): Promise<void> {
    const { socket } = this;
    return new Promise((resolve) => {
      const stalled = setTimeout(() => socket.destroy(), this.stallMs);
      const done = (): void => {
        clearTimeout(stalled);
        socket.off('drain', done).off('close', done);
        this.drained = undefined;
        resolve();
      };
      socket.on('drain', done).on('close', done);
    });
  }

  private async holding(wait: Promise<unknown>): Promise<void> {
    this.holds += 1;
    this.webSocket.pause();
    await wait;
    this.holds -= 1;
    this.flow();
  }

  private flow(): void {
    while (this.take && this.holds === 0 && this.underWay < MAX_UNDER_WAY) {
      const frame = this.unread.shift();
      if (!frame) break;
      this.underWay += 1;
      void this.take(frame).then(() => {
        this.underWay -= 1;
        this.flow();
      });
    }
    const isFull = this.holds > 0 || this.unread.length > 0;
    if (isFull !== this.webSocket.isPaused) this.webSocket[isFull ? 'pause' : 'resume']();
    if (this.underWay === 0) this.ending?.();
  }
}
