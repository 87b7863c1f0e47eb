import { ComputeOdds, OPERATOR } from '@skald/server';
import type { SettingOptions } from '../flags';
import { withExistingStore } from '../store';

export async function oddsInStore(body: unknown, options: SettingOptions): Promise<object> {
  const odds = await withExistingStore(options, ({ queries }) =>
    queries.execute(new ComputeOdds(OPERATOR, body)),
  );
  return JSON.parse(odds) as object;
}
