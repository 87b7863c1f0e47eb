import { Injectable } from '@nestjs/common';
import { concatMap, filter, map } from 'rxjs';
import type { Observable } from 'rxjs';
import { BattleTokens, tokenStream } from '../../access/battle-tokens';
import type { Caller } from '../../requests/caller';
import { isMarker } from '../../storage/markers';
import { requireVersion } from '../log/battle-history';
import { battleStream } from '../log/battle-log';
import { BattleReader } from '../reading/battle-reader';
import { EventStream } from './event-stream';
import { OpenStreams } from './open-streams';
import type { Exchange } from './open-streams';
import { StoreTail } from './store-tail';

/** A reader that takes events more slowly than they come is cut off once this many wait for it. */
const MAX_BACKLOG = 20_000;

/** Sends battles' events as they are committed. */
@Injectable()
export class BattleStreams {
  constructor(
    private readonly reader: BattleReader,
    private readonly tail: StoreTail,
    private readonly tokens: BattleTokens,
    private readonly streams: OpenStreams,
  ) {}

  async open(
    caller: Caller,
    battleId: string,
    { after, view }: { after: number; view: string | undefined },
    exchange: Exchange,
  ): Promise<void> {
    const battle = this.reader.open(caller, battleId, view);
    const head = await battle.head();
    requireVersion(head, after);
    // 204 is how a server tells an EventSource not to reconnect.
    if (head.isClosed && after === head.version) {
      exchange.reply.status(204).send();
      return;
    }
    this.streams.open(caller, exchange, (client) =>
      this.deliveries(caller, battleId, new EventStream(client, battle, head, after)),
    );
  }

  private deliveries(caller: Caller, battleId: string, stream: EventStream): Observable<void> {
    const [ownStream, ownTokens] = [battleStream(battleId), tokenStream(battleId)];
    let backlog = 0;
    return this.tail.commits$.pipe(
      filter((commits, index) => index === 0 || commits.has(ownStream) || commits.has(ownTokens)),
      map((commits, index) => {
        const events = index === 0 ? [] : commits.get(ownStream);
        const mayBeRevoked = caller.role !== 'operator' && (index === 0 || commits.has(ownTokens));
        backlog += events?.length ?? 0;
        if (backlog > MAX_BACKLOG) throw new Error('The reader is too slow');
        return async (): Promise<void> => {
          if (mayBeRevoked && (await this.tokens.isRevoked(caller))) throw new Error('The token was revoked');
          if (events?.some(isMarker)) throw new Error('The battle was erased');
          if (events) await stream.deliver(events);
          backlog -= events?.length ?? 0;
        };
      }),
      concatMap((deliver) => deliver()),
    );
  }
}
