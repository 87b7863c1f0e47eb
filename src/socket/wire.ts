import { setMaxListeners } from 'node:events';
import type { Socket } from 'node:net';
import type { WebSocket } from 'ws';
import { HEARTBEAT_MS } from '../battles/stream/open-streams';
import { CALLER_LEFT } from '../http/connection';
import { DRAIN_MS } from '../operations/shutdown';
import type { JsonText } from '../requests/json-text';

/** Past this many frames that have no reply yet, the next ones wait unread, in their sender's memory. */
const MAX_UNDER_WAY = 256;
/** A peer that has answered none of this many pings is gone. */
const MAX_UNANSWERED_PINGS = 3;
/** Between two heartbeats. No other limit counts a peer's pings and pongs. */
const MAX_CONTROL_FRAMES = 1000;

/** One WebSocket. It reads no faster than its frames are answered, and writes no faster than its peer takes them. */
export class Wire {
  /** Aborts when nobody is left to take a frame. */
  readonly departure: AbortSignal;

  private readonly unread: Buffer[] = [];
  private take: ((frame: Buffer) => Promise<void>) | undefined;
  private underWay = 0;
  private holds = 0;
  private drained: Promise<void> | undefined;
  private overtime: NodeJS.Timeout | undefined;
  private ending: (() => void) | undefined;

  constructor(
    private readonly webSocket: WebSocket,
    private readonly socket: Socket,
    private readonly stallMs: number,
  ) {
    const departure = new AbortController();
    this.departure = departure.signal;
    setMaxListeners(0, this.departure);
    let [unansweredPings, controlFrames] = [0, 0];
    const countControlFrame = (): void => {
      if (++controlFrames === MAX_CONTROL_FRAMES) webSocket.terminate();
    };
    const heartbeat = setInterval(() => {
      controlFrames = 0;
      if (!webSocket.isPaused && unansweredPings++ === MAX_UNANSWERED_PINGS) webSocket.terminate();
      webSocket.ping();
      // A page cannot see pings.
      void this.send('{"type":"heartbeat"}');
    }, HEARTBEAT_MS);
    webSocket
      .on('pong', () => (unansweredPings = 0))
      .on('pong', countControlFrame)
      .on('ping', countControlFrame)
      .on('message', (frame: Buffer) => {
        if (!this.ending) this.unread.push(frame);
        this.flow();
      })
      // It has closed the socket already, with the code for what was wrong.
      .on('error', () => undefined)
      .once('close', () => {
        clearInterval(heartbeat);
        clearTimeout(this.overtime);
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

  /** Takes no further frame until `wait` has settled. */
  holding(wait: Promise<void>): Promise<void> {
    const release = (): void => {
      this.holds -= 1;
      this.flow();
    };
    this.holds += 1;
    wait.then(release, release);
    return wait;
  }

  /** Takes no more frames, and closes once those under way have their replies. So one that has none by then was never taken. */
  end(code: number, reason: string, lastFrame?: JsonText): void {
    this.overtime ??= setTimeout(() => this.webSocket.terminate(), DRAIN_MS).unref();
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
    const isFull = this.unread.length > 0;
    if (isFull !== this.webSocket.isPaused) this.webSocket[isFull ? 'pause' : 'resume']();
    if (this.underWay === 0) this.ending?.();
  }
}
