import { ComputeOdds, OPERATOR } from '@skald/server';
import type { Odds } from '@skald/server/offline';
import type { SettingOptions } from '../flags';
import { withExistingStore } from '../store';

export function oddsInStore(body: unknown, options: SettingOptions): Promise<Odds> {
  return withExistingStore(options, ({ queries }) => queries.execute(new ComputeOdds(body, OPERATOR)));
}
