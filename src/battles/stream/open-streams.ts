import { Injectable } from '@nestjs/common';
import { exhaustMap, finalize, fromEvent, interval, merge, takeUntil } from 'rxjs';
import type { Observable } from 'rxjs';
import { messageOf, responseOf } from '../../http/exchange';
import type { HttpReply, HttpRequest } from '../../http/exchange';
import { ServerSentEvents } from '../../http/server-sent-events';
import { Metrics } from '../../operations/metrics';
import { Shutdown } from '../../operations/shutdown';
import { holderKey } from '../../requests/caller';
import type { Caller } from '../../requests/caller';
import { Rejection } from '../../requests/rejection';
import { Settings } from '../../settings/settings';

export const HEARTBEAT_MS = 15_000;

const HEADERS = {
  'content-type': 'text/event-stream; charset=utf-8',
  'cache-control': 'no-store, no-transform',
  connection: 'close',
  'x-accel-buffering': 'no',
};

export interface Exchange {
  readonly request: HttpRequest;
  readonly reply: HttpReply;
}

/** This server's open event streams. One that is cut off for any reason can resume with `Last-Event-ID`. */
@Injectable()
export class OpenStreams {
  private total = 0;
  private readonly byToken = new Map<string, number>();

  constructor(
    private readonly shutdown: Shutdown,
    private readonly settings: Settings,
    metrics: Metrics,
  ) {
    metrics.gauge('skald_open_streams', 'Open event streams', () => this.total);
  }

  /** The stream lasts until its reader leaves, the server stops, or `deliver` fails. */
  open(
    caller: Caller,
    { request, reply }: Exchange,
    deliver: (events: ServerSentEvents) => Observable<unknown>,
  ): void {
    // The socket, because a response that waits behind another on its connection never hears that it closed.
    const { socket } = messageOf(request);
    if (socket.destroyed) return;

    const release = this.admit(caller);
    reply.hijack?.();
    const response = responseOf(reply);
    response.writeHead(200, { ...reply.getHeaders(), ...HEADERS }).write('retry: 1000\n\n');
    if (request.method === 'HEAD') response.end();
    const events = new ServerSentEvents(response, this.settings.streamStallSeconds * 1000);
    // A comment keeps proxies from taking a quiet stream for a dead one.
    merge(deliver(events), interval(HEARTBEAT_MS).pipe(exhaustMap(() => events.comment())))
      .pipe(takeUntil(merge(fromEvent(socket, 'close'), this.shutdown.begun$)), finalize(release))
      .subscribe({ error: () => socket.destroy(), complete: () => socket.destroy() });
  }

  /** Takes a place among the open streams, and returns the function that gives it back. */
  admit(caller: Caller): () => void {
    const { maxStreams, maxStreamsPerToken } = this.settings;
    const key = caller.role === 'operator' ? '' : holderKey(caller);
    const count = (change: number): void => {
      const open = (this.byToken.get(key) ?? 0) + change;
      if (open === 0) this.byToken.delete(key);
      else this.byToken.set(key, open);
      this.total += change;
    };
    const isTokenFull = key !== '' && (this.byToken.get(key) ?? 0) >= maxStreamsPerToken;
    if (isTokenFull || this.total >= maxStreams) {
      const detail = isTokenFull
        ? `this token has ${maxStreamsPerToken} streams open`
        : `this server has ${maxStreams} streams open`;
      throw new Rejection('over-limit', 'too-many-streams', `${detail}, which is its limit`, {
        retryAfterSeconds: 5,
      });
    }
    count(1);
    return () => count(-1);
  }
}
