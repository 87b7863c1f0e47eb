import { Feed, feedQueryOf, FeedSources, FollowFeedDto, readDto } from '@skald/server';
import type { StoreOptions } from '../flags';
import { withExistingStore } from '../store';
import { complain, pour } from '../terminal';

type Options = StoreOptions &
  Pick<FollowFeedDto, 'type' | 'practice' | 'from' | 'to' | 'cursor'> & {
    readonly order?: 'oldest' | 'newest';
  };

const PAGE = 1000;

export function run(options: Options): Promise<void> {
  const { type, practice, from, to, order, cursor } = options;
  const query = feedQueryOf(
    readDto(FollowFeedDto, 'query', { type, practice, from, to, cursor, context: 'true' }),
  );
  return withExistingStore(options, async (bench) => {
    for (const warning of bench.get(FeedSources).warningsAbout(query.types).warnings ?? []) complain(warning);
    await bench.projector.reachHead();
    let next: string | number | undefined = cursor;
    do {
      const page = await bench.get(Feed).list(query, { order, cursor: next, limit: PAGE });
      await pour(page.entries.map(({ id, data }) => `{"cursor":"${id}",${data.slice(1)}\n`));
      next = page.next;
    } while (next !== undefined);
  });
}
