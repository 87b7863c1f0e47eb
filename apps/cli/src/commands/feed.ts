import { Feed, feedQueryOf, FeedSources, FollowFeedDto, readDto } from '@skald/server';
import type { StoreOptions } from '../flags';
import { withExistingStore } from '../store';
import { complain, pour } from '../terminal';

type Options = StoreOptions & Pick<FollowFeedDto, 'type' | 'practice' | 'from' | 'to' | 'cursor'>;

const PAGE = 1000;

export function run(options: Options): Promise<void> {
  const { type, practice, from, to, cursor } = options;
  const query = feedQueryOf(
    readDto(FollowFeedDto, 'query', { type, practice, from, to, cursor, context: 'true' }),
  );
  return withExistingStore(options, async (bench) => {
    for (const warning of bench.get(FeedSources).warningsAbout(query.types).warnings ?? []) complain(warning);
    await bench.projector.reachHead();
    for (let [hasMore, after] = [true, Number(cursor ?? 0)]; hasMore;) {
      const page = await bench.get(Feed).page(query, after, PAGE);
      await pour(page.entries.map(({ id, data }) => `{"cursor":"${id}",${data.slice(1)}\n`));
      ({ hasMore, searched: after } = page);
    }
  });
}
