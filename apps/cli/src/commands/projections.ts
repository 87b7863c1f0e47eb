import { plural } from '@skald/engine';
import type { JsonOption, StoreOptions } from '../flags';
import { withExistingStore } from '../store';
import { say, sayJson, withProgress } from '../terminal';

export async function run(options: StoreOptions & JsonOption): Promise<void> {
  const events = await withExistingStore(options, ({ projector }) =>
    withProgress('events', 0, (report) => projector.rebuild(report)),
  );
  if (options.json) sayJson({ events });
  else say(`Rebuilt the read models from ${plural(events, 'event')}.`);
}
