import { plural } from '@skald/engine';
import { ListBattles, ListBattlesDto } from '@skald/server';
import type { BattlePage, Workbench } from '@skald/server';
import type { JsonOption, StoreOptions } from '../flags';
import { withExistingStore } from '../store';
import { say, sayJson } from '../terminal';

type Entry = BattlePage['battles'][number];

export async function run(options: StoreOptions & JsonOption): Promise<void> {
  const battles = await withExistingStore(options, stalledIn);
  if (options.json) sayJson({ battles });
  else say(battles.length > 0 ? battles.flatMap(describe) : 'No battle is stalled.');
}

async function stalledIn({ queries }: Workbench): Promise<Entry[]> {
  const battles: Entry[] = [];
  let cursor: string | undefined;
  do {
    const filter = Object.assign(new ListBattlesDto(), { stalled: 'true', cursor });
    const page = await queries.execute(new ListBattles(filter));
    battles.push(...page.battles);
    cursor = page.next ?? undefined;
  } while (cursor !== undefined);
  return battles;
}

function describe({ battleId, ruleset, stalled }: Entry): string[] {
  if (!stalled) return [];
  const { work, code, detail, since, failures, retryAt } = stalled;
  return [
    `${battleId} (${ruleset}): its ${work} failed ${plural(failures, 'time')} since ${since}; next try at ${retryAt}`,
    `  ${code}: ${detail}`,
  ];
}
