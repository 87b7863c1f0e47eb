import { setImmediate } from 'node:timers/promises';
import type { EventStore, StoredEvent } from '@skald/event-store';

/** Small enough that folding or verifying one holds up other requests for a few milliseconds at most. */
const PAGE_SIZE = 256;

/** A stream's events after a version, a page at a time, giving other requests a turn between pages. */
export async function* readPages(
  store: Pick<EventStore, 'read'>,
  stream: string,
  after = 0,
  until = Infinity,
  pageSize = PAGE_SIZE,
): AsyncGenerator<StoredEvent[]> {
  for (let from = after; from < until;) {
    const limit = Math.min(pageSize, until - from);
    const page = await store.read(stream, from, limit);
    const last = page.at(-1);
    if (!last) return;
    yield page;
    if (page.length < limit) return;
    from = last.version;
    await setImmediate();
  }
}

export async function readWhole(store: EventStore, stream: string, after = 0): Promise<StoredEvent[]> {
  const events: StoredEvent[] = [];
  for await (const page of readPages(store, stream, after)) events.push(...page);
  return events;
}
