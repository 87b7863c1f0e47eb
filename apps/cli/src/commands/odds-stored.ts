import { ComputeOdds, OPERATOR } from '@skald/server';
import type { SettingOptions } from '../flags';
import { withExistingStore } from '../store';

export function oddsInStore(body: unknown, options: SettingOptions): Promise<object> {
  return withExistingStore(options, ({ queries }) => queries.execute(new ComputeOdds(OPERATOR, body)));
}
