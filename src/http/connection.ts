import { setMaxListeners } from 'node:events';
import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import type { CanActivate, ExecutionContext } from '@nestjs/common';
import { Rejection } from '../requests/rejection';
import { FairQueue } from '../scheduling/fair-queue';
import { Settings } from '../settings/settings';
import { messageOf, requestOf, responseOf } from './exchange';
import type { HttpReply, HttpRequest } from './exchange';

export const CALLER_LEFT = new Rejection(
  'invalid',
  'caller-left',
  'the connection was closed before the answer',
);

/** An open connection can buffer as much by itself. */
export const SMALL_BODY = 32 * 1024;

export const REFUSAL_DELAY_MS = 250;
const slowed = new WeakSet<Socket>();

/** For all connections together. */
const DISCARDED_BYTES_PER_MS = 16 * 1024;
const MAX_DISCARDS = 16;
const DISCARDS = { owner: 'discards' };
const discarding = new FairQueue(1);

/** One for each socket, because a response that waits behind another on its connection never hears that it closed. */
const departures = new WeakMap<Socket, AbortSignal>();

/** Aborts when nobody is left to take the answer. */
export function departureOf(request: HttpRequest): AbortSignal {
  const { socket } = messageOf(request);
  const known = departures.get(socket);
  if (known) return known;
  const departure = new AbortController();
  setMaxListeners(0, departure.signal);
  departures.set(socket, departure.signal);
  if (socket.destroyed) departure.abort(CALLER_LEFT);
  else socket.once('close', () => departure.abort(CALLER_LEFT));
  return departure.signal;
}

/** What a request came by. */
export interface Line {
  readonly address: string;
  /** Holds back a refusal, which costs as much as most answers do, so that its caller cannot ask again at once. */
  slowDown(): Promise<void>;
}

export function lineOf(request: HttpRequest): Line {
  const { socket } = messageOf(request);
  return { address: socket.remoteAddress ?? '', slowDown: () => slowDown(socket) };
}

/** A caller that sends on without waiting loses its connection. */
async function slowDown(socket: Socket): Promise<void> {
  if (slowed.has(socket)) socket.destroy();
  slowed.add(socket);
  await sleep(REFUSAL_DELAY_MS);
  slowed.delete(socket);
}

/** Sees to it that neither a reply that nobody takes nor a body that nobody wants costs much. */
export function guardConnection(
  message: IncomingMessage,
  response: ServerResponse,
  settings: Settings,
): void {
  const stallMs = settings.streamStallSeconds * 1000;
  // Node counts the part of a long write that gets through as activity, so a reader that is only slow is left alone.
  response.setTimeout(stallMs, () => {
    // With nothing waiting to be sent, the silence is the server's own.
    if (response.socket?.writableLength) response.socket.destroy();
  });
  if (!response.socket) {
    // It waits behind another on its connection, which may be a stream that never ends.
    const overdue = setTimeout(() => message.socket.destroy(), stallMs).unref();
    response.once('socket', () => clearTimeout(overdue));
  }
  const { 'content-length': length = 0, 'transfer-encoding': chunked } = message.headers;
  if (!message.complete && (chunked !== undefined || Number(length) > SMALL_BODY)) {
    closeUnlessRead(message, response);
  }
}

/** A connection is slow until its refused body is gone, so a proxy must be told not to put another caller's request on it. */
function closeUnlessRead(message: IncomingMessage, response: ServerResponse): void {
  const { socket } = message;
  const { shouldKeepAlive } = response;
  response.shouldKeepAlive = false;
  message.once('end', () => (response.shouldKeepAlive = shouldKeepAlive));
  // Ahead of Node's own listener, which would reset the connection under a client that is still sending.
  response.prependListener('finish', () => {
    if (message.complete || discarding.waitingFor(DISCARDS.owner) >= MAX_DISCARDS) return;
    socket.destroySoon = (): void => undefined;
    const close = (): Socket => socket.destroy();
    discardSlowly(message).then(close, close);
  });
}

/** Many clients look for the reply only when they have sent all. Reading at full speed kept the collector too busy for commands. */
async function discardSlowly(message: IncomingMessage): Promise<void> {
  for await (const { length } of message as AsyncIterable<Buffer>) {
    await discarding.run(DISCARDS, () => sleep(length / DISCARDED_BYTES_PER_MS));
  }
}

@Injectable()
export class ConnectionGuard implements CanActivate {
  constructor(private readonly settings: Settings) {}

  canActivate(context: ExecutionContext): true {
    const reply = context.switchToHttp().getResponse<HttpReply>();
    guardConnection(messageOf(requestOf(context)), responseOf(reply), this.settings);
    return true;
  }
}
