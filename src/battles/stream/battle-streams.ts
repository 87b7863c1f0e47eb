import { Injectable } from '@nestjs/common';
import { concatMap, filter, finalize, fromEvent, interval, map, merge, takeUntil } from 'rxjs';
import type { Observable } from 'rxjs';
import { BattleTokens, tokenStream } from '../../access/battle-tokens';
import { messageOf, responseOf } from '../../http/exchange';
import type { HttpReply, HttpRequest } from '../../http/exchange';
import { Metrics } from '../../operations/metrics';
import { Shutdown } from '../../operations/shutdown';
import { holderKey } from '../../requests/caller';
import type { Caller } from '../../requests/caller';
import { Rejection } from '../../requests/rejection';
import { Settings } from '../../settings/settings';
import { requireVersion } from '../log/battle-history';
import { battleStream } from '../log/battle-log';
import { BattleReader } from '../reading/battle-reader';
import { EventStream } from './event-stream';
import { StoreTail } from './store-tail';

const HEARTBEAT_MS = 15_000;
/** A reader that takes events more slowly than they come is cut off once this many wait for it. */
const MAX_BACKLOG = 20_000;

const HEADERS = {
  'content-type': 'text/event-stream; charset=utf-8',
  'cache-control': 'no-store, no-transform',
  connection: 'close',
  'x-accel-buffering': 'no',
};

/** This server's open event streams. One that is cut off for any reason can resume with `Last-Event-ID`. */
@Injectable()
export class BattleStreams {
  private total = 0;
  private readonly byToken = new Map<string, number>();

  constructor(
    private readonly reader: BattleReader,
    private readonly tail: StoreTail,
    private readonly tokens: BattleTokens,
    private readonly shutdown: Shutdown,
    private readonly settings: Settings,
    metrics: Metrics,
  ) {
    metrics.gauge('skald_open_streams', 'Open event streams', () => this.total);
  }

  async open(
    caller: Caller,
    battleId: string,
    { after, view }: { after: number; view: string | undefined },
    { request, reply }: { request: HttpRequest; reply: HttpReply },
  ): Promise<void> {
    const battle = this.reader.open(caller, battleId, view);
    const head = await battle.head();
    requireVersion(head, after);
    // 204 is how a server tells an EventSource not to reconnect.
    if (head.isClosed && after === head.version) {
      reply.status(204).send();
      return;
    }
    // The socket, because a response that waits behind another on its connection never hears that it closed.
    const { socket } = messageOf(request);
    if (socket.destroyed) return;

    const release = this.admit(caller);
    reply.hijack?.();
    const response = responseOf(reply);
    response.writeHead(200, { ...reply.getHeaders(), ...HEADERS }).write('retry: 1000\n\n');
    if (request.method === 'HEAD') response.end();
    this.deliveries(
      caller,
      battleId,
      new EventStream(response, battle, head, after, this.settings.streamStallSeconds * 1000),
    )
      .pipe(takeUntil(merge(fromEvent(socket, 'close'), this.shutdown.begun$)), finalize(release))
      .subscribe({ error: () => socket.destroy(), complete: () => socket.destroy() });
  }

  private deliveries(caller: Caller, battleId: string, stream: EventStream): Observable<void> {
    const [ownStream, ownTokens] = [battleStream(battleId), tokenStream(battleId)];
    let backlog = 0;
    const commits$ = this.tail.commits$.pipe(
      filter((commits, index) => index === 0 || commits.has(ownStream) || commits.has(ownTokens)),
      map((commits, index) => {
        const events = index === 0 ? [] : commits.get(ownStream);
        const mayBeRevoked = caller.role !== 'operator' && (index === 0 || commits.has(ownTokens));
        backlog += events?.length ?? 0;
        if (backlog > MAX_BACKLOG) throw new Error('The reader is too slow');
        return async (): Promise<void> => {
          if (mayBeRevoked && (await this.tokens.isRevoked(caller))) throw new Error('The token was revoked');
          if (events) await stream.deliver(events);
          backlog -= events?.length ?? 0;
        };
      }),
    );
    const heartbeats$ = interval(HEARTBEAT_MS).pipe(map(() => () => stream.beat()));
    return merge(commits$, heartbeats$).pipe(concatMap((deliver) => deliver()));
  }

  /** Takes a place among the open streams, and returns the function that gives it back. */
  private admit(caller: Caller): () => void {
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
