import { Injectable } from '@nestjs/common';
import { concatMap, filter, map } from 'rxjs';
import type { Observable } from 'rxjs';
import { tokenStream } from '../../access/battle-tokens';
import { Callers } from '../../access/callers';
import type { Caller } from '../../requests/caller';
import { Rejection } from '../../requests/rejection';
import { gone, isMarker } from '../../storage/markers';
import { requireVersion } from '../log/battle-history';
import { battleStream } from '../log/battle-log';
import { BattleReader } from '../reading/battle-reader';
import { EventStream } from './event-stream';
import type { Follower } from './event-stream';
import { OpenStreams } from './open-streams';
import type { Exchange } from './open-streams';
import { StoreTail } from './store-tail';

/** A reader that takes events more slowly than they come is cut off once this many wait for it. */
const MAX_BACKLOG = 20_000;

interface Start {
  readonly after: number;
  readonly view: string | undefined;
}

/** Sends battles' events as they are committed. */
@Injectable()
export class BattleStreams {
  constructor(
    private readonly reader: BattleReader,
    private readonly tail: StoreTail,
    private readonly callers: Callers,
    private readonly streams: OpenStreams,
  ) {}

  /** As server-sent events. */
  async open(caller: Caller, battleId: string, start: Start, exchange: Exchange): Promise<void> {
    const deliver = await this.follow(caller, battleId, start);
    if (deliver) this.streams.open(caller, exchange, deliver);
    // 204 is how a server tells an EventSource not to reconnect.
    else exchange.reply.status(204).send();
  }

  /** Gives what sends them for as long as it is subscribed to, or nothing if the battle will have no later event. */
  async follow(
    caller: Caller,
    battleId: string,
    { after, view }: Start,
  ): Promise<((follower: Follower) => Observable<void>) | undefined> {
    const battle = this.reader.open(caller, battleId, view);
    const head = await battle.head();
    requireVersion(head, after);
    if (head.isClosed && after === head.version) return undefined;
    const requireAccess = (): Promise<void> => this.callers.requireUnrevoked(caller);
    return (follower) =>
      this.deliveries(caller, battleId, new EventStream(follower, battle, head, after, requireAccess));
  }

  private deliveries(caller: Caller, battleId: string, stream: EventStream): Observable<void> {
    const [ownStream, ownTokens] = [battleStream(battleId), tokenStream(battleId)];
    let backlog = 0;
    return this.tail.commits$.pipe(
      filter((commits, index) => index === 0 || commits.has(ownStream) || commits.has(ownTokens)),
      map((commits, index) => {
        const events = index === 0 ? [] : commits.get(ownStream);
        const mayBeRevoked = index === 0 || commits.has(ownTokens);
        backlog += events?.length ?? 0;
        if (backlog > MAX_BACKLOG) throw tooFarBehind();
        return async (): Promise<void> => {
          if (mayBeRevoked) await this.callers.requireUnrevoked(caller);
          const marker = events?.find(isMarker);
          if (marker) throw gone(marker);
          if (events) await stream.deliver(events);
          backlog -= events?.length ?? 0;
        };
      }),
      concatMap((deliver) => deliver()),
    );
  }
}

function tooFarBehind(): Rejection {
  const detail = `this reader has fallen ${MAX_BACKLOG} events behind; follow again from the last one taken`;
  return new Rejection('over-limit', 'too-far-behind', detail, { retryAfterSeconds: 1 });
}
