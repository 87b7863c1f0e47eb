import { Get, Req, Res } from '@nestjs/common';
import { ApiHeader, ApiOperation } from '@nestjs/swagger';
import { Routes } from '../access/routes';
import { Replies, RepliesWithText } from '../http/documented';
import type { HttpReply, HttpRequest } from '../http/exchange';
import { CheckedQuery } from '../http/parameters';
import { lastEventIdOf } from '../http/server-sent-events';
import { withEvents } from '../requests/json-text';
import type { JsonText } from '../requests/json-text';
import { Feed } from './feed';
import { feedQueryOf, FollowFeedDto, ListFeedDto } from './feed-query';
import { FeedSources } from './feed-sources';
import { FeedStreams } from './feed-streams';

@Routes('v1/events', 'Audit')
export class FeedController {
  constructor(
    private readonly feed: Feed,
    private readonly sources: FeedSources,
    private readonly streams: FeedStreams,
  ) {}

  @Get()
  @ApiOperation({ summary: 'Read the events of all battles and characters, in commit order' })
  @Replies(200, 'FeedPage', 'A page of events. It follows commands within moments')
  async listFeed(@CheckedQuery(ListFeedDto) filter: ListFeedDto): Promise<JsonText> {
    const query = feedQueryOf(filter);
    const { entries, next, last } = await this.feed.list(query, filter);
    // `last` lets a consumer that has reached the end come back later for what is new.
    return withEvents(
      { next: next?.toString() ?? null, last: String(last), ...this.sources.warningsAbout(query.types) },
      entries.map(({ data }) => data),
    );
  }

  @Get('stream')
  @ApiOperation({ summary: 'Follow the feed as server-sent events' })
  @ApiHeader({ name: 'Last-Event-ID', description: 'The cursor to resume after. It outranks `cursor`' })
  @RepliesWithText('text/event-stream', '`id` is a cursor, and `data` a FeedEvent or a FeedEventInContext')
  followFeed(
    @CheckedQuery(FollowFeedDto) filter: FollowFeedDto,
    @Req() request: HttpRequest,
    @Res() reply: HttpReply,
  ): void {
    const after = lastEventIdOf(request, 15, 'a cursor of the feed') ?? Number(filter.cursor ?? 0);
    this.streams.open(feedQueryOf(filter), after, { request, reply });
  }
}
