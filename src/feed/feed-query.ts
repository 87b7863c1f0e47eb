import { Cursor, EventTypes, lastMomentOf, OneOf, PageLimit, Time, TrueOrFalse } from '../requests/fields';
import { FEED_CURSOR } from './feed';
import type { FeedQuery } from './feed';

export class FollowFeedDto {
  @EventTypes()
  readonly type?: string;

  @Time({ description: 'Only events at or after this time' })
  readonly from?: string;

  @Time({ description: 'Only events at or before this time' })
  readonly to?: string;

  @TrueOrFalse('Only the events of practice battles and forks, or only the others')
  readonly practice?: 'true' | 'false';

  @TrueOrFalse('Whether each event comes as a FeedEventInContext. A page is then a FeedPageInContext')
  readonly context?: 'true' | 'false';

  @Cursor(FEED_CURSOR)
  readonly cursor?: string;
}

export class ListFeedDto extends FollowFeedDto {
  @OneOf(['oldest', 'newest'], {
    description: 'Which come first. With `newest`, a `cursor` leads to older events',
  })
  readonly order?: 'oldest' | 'newest';

  @PageLimit()
  readonly limit: number = 100;
}

export function feedQueryOf({ type, from, to, practice, context }: FollowFeedDto): FeedQuery {
  return {
    types: type?.split(','),
    from: from === undefined ? undefined : Date.parse(from),
    to: to === undefined ? undefined : lastMomentOf(to),
    practice: practice && practice === 'true',
    context: context === 'true',
  };
}
