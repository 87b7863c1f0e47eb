import { dial } from '#websocket';
import type { Envelope } from '@skald/engine/rules';
import { ConnectionError, SkaldError } from '../errors';
import type { Problem } from '../errors';
import type { Wire, WireListener } from './dial';

type ServerFrame =
  | { readonly type: 'authenticated' | 'heartbeat'; readonly id?: undefined }
  | { readonly type: 'following' | 'ended'; readonly id: number }
  | { readonly type: 'answer'; readonly id: number; readonly answer: unknown }
  | { readonly type: 'events'; readonly id: number; readonly events: readonly Envelope[] }
  | { readonly type: 'problem'; readonly id?: number; problem: Problem; retryAfterSeconds?: number };

export type Reply = Exclude<ServerFrame, { type: 'problem' }>;

/** Hears the replies to one request, and of heartbeats. After a failure it hears nothing more. */
export interface Listener {
  onReply(reply: Reply): void;
  /** Each request gets an error of its own, since each notes on it what became of its tries. */
  onFailure(error: ConnectionError | SkaldError): void;
}

/** How long a socket with nothing to do is kept for the next request. */
const IDLE_MS = 60_000;

/** One WebSocket, from its handshake until it is lost. */
export class Connection implements WireListener {
  isLost = false;

  private wire: Wire | undefined;
  /** Until the socket opens. */
  private unsent: Map<number, string> | undefined = new Map();
  private readonly listeners = new Map<number, Listener>();
  private lastId = 0;
  private idle: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly url: URL,
    private readonly token: string | undefined,
  ) {
    dial(new URL(url.href.replace(/^http/, 'ws')), this).then(
      (wire) => (this.isLost ? wire.close() : (this.wire = wire)),
      (error: unknown) => this.onLoss(error),
    );
  }

  /** Returns the request's id. Call `forget` with it when no more is wanted. */
  request(frame: object, listener: Listener): number {
    const id = ++this.lastId;
    const text = JSON.stringify({ ...frame, id });
    this.listeners.set(id, listener);
    this.noteUse();
    if (this.unsent) this.unsent.set(id, text);
    else this.wire?.send(text);
    return id;
  }

  /** `farewell` is sent with the id, if the server knows of the request. */
  forget(id: number, farewell?: object): void {
    if (!this.listeners.delete(id)) return;
    if (this.unsent) this.unsent.delete(id);
    else if (farewell) this.wire?.send(JSON.stringify({ ...farewell, id }));
    this.noteUse();
  }

  onOpen(): void {
    const frames = [
      JSON.stringify({ type: 'authenticate', token: this.token }),
      ...(this.unsent?.values() ?? []),
    ];
    this.unsent = undefined;
    for (const frame of frames) this.wire?.send(frame);
    this.noteUse();
  }

  onMessage(text: string): void {
    const frame = frameIn(text);
    if (!frame) this.onLoss('it sent something other than a frame');
    else if (frame.type === 'problem') {
      const { id, problem, retryAfterSeconds } = frame;
      const error = new SkaldError(problem, retryAfterSeconds && retryAfterSeconds * 1000);
      if (id === undefined) this.onLoss(error);
      else this.fail(id, error);
    } else if (frame.id !== undefined) this.listeners.get(frame.id)?.onReply(frame);
    else for (const listener of this.listeners.values()) listener.onReply(frame);
  }

  onLoss(cause: unknown): void {
    if (this.isLost) return;
    this.isLost = true;
    clearTimeout(this.idle);
    this.wire?.close();
    for (const id of this.listeners.keys()) this.fail(id, this.errorOf(cause));
  }

  private errorOf(cause: unknown): ConnectionError | SkaldError {
    if (!(cause instanceof SkaldError)) return new ConnectionError(this.url.origin, cause);
    const { status, code, message: detail, errors, retryAfterMs } = cause;
    return new SkaldError({ status, code, detail, errors }, retryAfterMs);
  }

  private fail(id: number, error: ConnectionError | SkaldError): void {
    const listener = this.listeners.get(id);
    this.forget(id);
    listener?.onFailure(error);
  }

  private noteUse(): void {
    const isNeeded = this.listeners.size > 0;
    clearTimeout(this.idle);
    this.wire?.keepAlive?.(isNeeded);
    if (isNeeded || this.isLost) return;
    // One that is still opening would keep the process, with nothing to wait for.
    this.idle = setTimeout(() => this.onLoss('the socket was idle'), this.unsent ? 0 : IDLE_MS);
    (this.idle as { unref?(): void }).unref?.();
  }
}

function frameIn(text: string): ServerFrame | undefined {
  try {
    const frame = JSON.parse(text) as Partial<ServerFrame> | null;
    return typeof frame?.type === 'string' ? (frame as ServerFrame) : undefined;
  } catch {
    return undefined;
  }
}
