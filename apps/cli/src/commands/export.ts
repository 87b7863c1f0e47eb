import { ExportBattle, OPERATOR } from '@skald/server';
import type { StoreOptions } from '../flags';
import { withExistingStore } from '../store';
import { pour } from '../terminal';

export function run(id: string, options: StoreOptions & { readonly view?: string }): Promise<void> {
  return withExistingStore(options, async ({ queries }) =>
    pour(await queries.execute(new ExportBattle(OPERATOR, id, options.view))),
  );
}
