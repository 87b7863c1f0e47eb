import { plural } from '@skald/engine';
import type { Command } from 'commander';
import { JSON_FLAG, withExistingStore, withStoreOptions } from '../options';
import type { JsonOption, StoreOptions } from '../options';
import { say, sayJson, withProgress } from '../terminal';

export function addProjections(skald: Command): void {
  withStoreOptions(skald.command('projections').description('manage the read models').command('rebuild'))
    .description('empty the read models and build them again from the events; servers may keep running')
    .option(...JSON_FLAG)
    .action(async (options: StoreOptions & JsonOption) => {
      const events = await withExistingStore(options, ({ projector }) =>
        withProgress('events', 0, (report) => projector.rebuild(report)),
      );
      if (options.json) sayJson({ events });
      else say(`Rebuilt the read models from ${plural(events, 'event')}.`);
    });
}
