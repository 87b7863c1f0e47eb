import { ExportBattle, requireUuid } from '@skald/server';
import type { Command } from 'commander';
import { withExistingStore, withStoreOptions } from '../options';
import type { StoreOptions } from '../options';
import { pour } from '../terminal';

export function addExport(skald: Command): void {
  withStoreOptions(skald.command('export'))
    .description('write a battle and its content to standard output')
    .argument('<id>', "a battle's id")
    .action((id: string, options: StoreOptions) =>
      withExistingStore(options, async ({ queries }) =>
        pour(await queries.execute(new ExportBattle(requireUuid('battle', id)))),
      ),
    );
}
