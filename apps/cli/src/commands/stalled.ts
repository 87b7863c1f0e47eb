import { plural } from '@skald/engine';
import type { JsonOption, StoreOptions } from '../flags';
import { withExistingStore } from '../store';
import { listBattles } from '../stored-battles';
import type { ListedBattle } from '../stored-battles';
import { say, sayJson } from '../terminal';

export async function run(options: StoreOptions & JsonOption): Promise<void> {
  const battles = await withExistingStore(options, (bench) => listBattles(bench, { stalled: 'true' }));
  if (options.json) sayJson({ battles });
  else say(battles.length > 0 ? battles.flatMap(describe) : 'No battle is stalled.');
}

function describe({ battleId, ruleset, stalled }: ListedBattle): string[] {
  if (!stalled) return [];
  const { work, code, detail, since, failures, retryAt } = stalled;
  return [
    `${battleId} (${ruleset}): its ${work} failed ${plural(failures, 'time')} since ${since}; next try at ${retryAt}`,
    `  ${code}: ${detail}`,
  ];
}
