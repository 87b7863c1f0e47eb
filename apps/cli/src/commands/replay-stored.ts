import { GetBattle, NarrateBattle, OPERATOR } from '@skald/server';
import type { JsonOption, StoreOptions } from '../flags';
import { withExistingStore } from '../store';
import { pour, sayJson } from '../terminal';

export type ReplayOptions = StoreOptions & JsonOption & { readonly version?: number; readonly view?: string };

export function replayStored(battleId: string, options: ReplayOptions): Promise<void> {
  const { version, json, view } = options;
  return withExistingStore(options, async ({ queries }) => {
    if (version === undefined && !json) {
      await pour(await queries.execute(new NarrateBattle(OPERATOR, battleId, 0, view)));
    } else sayJson(JSON.parse(await queries.execute(new GetBattle(OPERATOR, battleId, version, view))));
  });
}
