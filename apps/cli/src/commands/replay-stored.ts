import { GetBattle, NarrateBattle, OPERATOR } from '@skald/server';
import type { JsonOption, StoreOptions } from '../flags';
import { withExistingStore } from '../store';
import { pour, sayJson } from '../terminal';

export type ReplayOptions = StoreOptions & JsonOption & { readonly version?: number };

export function replayStored(battleId: string, options: ReplayOptions): Promise<void> {
  const { version, json } = options;
  return withExistingStore(options, async ({ queries }) => {
    if (version === undefined && !json) {
      await pour(await queries.execute(new NarrateBattle(OPERATOR, battleId)));
    } else sayJson(JSON.parse(await queries.execute(new GetBattle(OPERATOR, battleId, version))));
  });
}
