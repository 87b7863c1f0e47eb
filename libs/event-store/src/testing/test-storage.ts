import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type CommittedEvent, type EventStore, type NewEvent, openStorage, type Storage } from '..';
import { Link } from './link';

/** Opens stores, links and a folder for the tests of the enclosing suite, and lets go of them after each test. */
export function perTest() {
  const cleanUps: (() => unknown)[] = [];
  let made: string | undefined;
  afterEach(async () => {
    for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
    if (made) rmSync(made, { recursive: true, force: true });
    made = undefined;
  });

  const afterwards = (cleanUp: () => unknown) => void cleanUps.push(cleanUp);
  const folder = () => (made ??= mkdtempSync(join(tmpdir(), 'skald-data-')));
  return {
    afterwards,
    folder,
    async open(url: string): Promise<Storage> {
      const storage = await openStorage(url, { dataFolder: folder() });
      afterwards(() => storage.close());
      return storage;
    },
    async linkTo(url: string): Promise<Link> {
      const link = await Link.to(url);
      afterwards(() => link.close());
      return link;
    },
  };
}

/** Events whose data count up from `first`. */
export function moves(count: number, first = 1): NewEvent[] {
  return Array.from({ length: count }, (_, index) => ({ type: 'Moved', data: `{"step":${first + index}}` }));
}

export async function readEverything(store: EventStore, pageSize = 500): Promise<CommittedEvent[]> {
  const events: CommittedEvent[] = [];
  for (let position = store.start; ;) {
    const page = await store.readAll(position, pageSize);
    events.push(...page.events);
    if (page.position === position) return events;
    position = page.position;
  }
}

/** Stops intervals until the test ends or advances them, so that polling cannot stand in for a notification. */
export function freezeIntervals(afterwards: (cleanUp: () => unknown) => void): void {
  jest.useFakeTimers({
    doNotFake: [
      'Date',
      'hrtime',
      'nextTick',
      'performance',
      'queueMicrotask',
      'setImmediate',
      'clearImmediate',
      'setTimeout',
      'clearTimeout',
    ],
  });
  afterwards(() => jest.useRealTimers());
}
