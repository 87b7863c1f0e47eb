import { setMaxListeners } from 'node:events';
import type { ServerResponse } from 'node:http';
import type { Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import type { CanActivate, ExecutionContext } from '@nestjs/common';
import { Rejection } from '../requests/rejection';
import { Settings } from '../settings/settings';
import { messageOf, responseOf } from './exchange';
import type { HttpReply, HttpRequest } from './exchange';

const CALLER_LEFT = new Rejection('invalid', 'caller-left', 'the connection was closed before the answer');

const REFUSAL_DELAY_MS = 250;
const slowed = new WeakSet<Socket>();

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

/**
 * Holds back a refusal, which costs as much as most answers do, so that its caller cannot ask again at once. One that
 * sends on without waiting for it loses its connection.
 */
export async function slowDown(socket: Socket): Promise<void> {
  if (slowed.has(socket)) socket.destroy();
  slowed.add(socket);
  await sleep(REFUSAL_DELAY_MS);
  slowed.delete(socket);
}

/** Node counts the part of a long write that gets through as activity, so a reader that is only slow is left alone. */
export function cutOffWhenStalled(response: ServerResponse, { streamStallSeconds }: Settings): void {
  response.setTimeout(streamStallSeconds * 1000, () => {
    // With nothing waiting to be sent, the silence is the server's own.
    if (response.socket?.writableLength) response.socket.destroy();
  });
}

@Injectable()
export class StalledReaderGuard implements CanActivate {
  constructor(private readonly settings: Settings) {}

  canActivate(context: ExecutionContext): true {
    cutOffWhenStalled(responseOf(context.switchToHttp().getResponse<HttpReply>()), this.settings);
    return true;
  }
}
