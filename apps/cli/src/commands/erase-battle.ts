import { BattleEraser, Erasures, requireUuid } from '@skald/server';
import type { JsonOption, StoreOptions } from '../flags';
import { withExistingStore } from '../store';
import { say, sayJson } from '../terminal';

export async function run(id: string, options: StoreOptions & JsonOption): Promise<void> {
  const erased = await withExistingStore(options, async (bench) => {
    const marker = await bench.get(BattleEraser).erase(requireUuid('battle', id));
    await bench.get(Erasures).forgotten();
    return marker;
  });
  if (options.json) sayJson(erased);
  else say(`Erased battle ${id}, whose last hash was ${erased.hash}.`);
}
