import { Injectable } from '@nestjs/common';
import { exhaustMap, share, timer } from 'rxjs';
import type { Observable } from 'rxjs';
import { OpenStreams } from '../battles/stream/open-streams';
import type { Exchange } from '../battles/stream/open-streams';
import type { ServerSentEvents } from '../http/server-sent-events';
import { OPERATOR } from '../requests/caller';
import { SpareTime } from '../scheduling/spare-time';
import { Feed } from './feed';
import type { FeedQuery } from './feed';
import { FeedSources } from './feed-sources';

const POLL_MS = 100;
const PAGE = 200;
const CLAIM = { owner: 'feed streams' };

/** The feed as server-sent events. A slow reader costs no memory, since it is only ever a cursor. */
@Injectable()
export class FeedStreams {
  /** One look for all of this server's streams. An outage is waited out. */
  private readonly top$: Observable<number>;

  constructor(
    private readonly feed: Feed,
    private readonly sources: FeedSources,
    private readonly streams: OpenStreams,
    private readonly spareTime: SpareTime,
  ) {
    this.top$ = timer(0, POLL_MS).pipe(
      exhaustMap(() => feed.top().catch(() => 0)),
      share(),
    );
  }

  open(query: FeedQuery, after: number, exchange: Exchange): void {
    this.streams.open(OPERATOR, exchange, (client) => this.deliveries(client, query, after));
  }

  private deliveries(client: ServerSentEvents, query: FeedQuery, after: number): Observable<void> {
    const { warnings = [] } = this.sources.warningsAbout(query.types);
    return this.top$.pipe(
      exhaustMap(async (top) => {
        for (const warning of warnings.splice(0)) await client.comment(` warning: ${warning}`);
        for (let hasMore = top > after; hasMore;) {
          await this.spareTime.step(CLAIM);
          const page = await this.feed.page(query, after, PAGE);
          await client.send(page.entries);
          ({ hasMore, searched: after } = page);
        }
      }),
    );
  }
}
