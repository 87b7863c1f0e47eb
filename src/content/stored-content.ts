import type { PinnedContent } from '@skald/engine';
import type { EventStore, StoredEvent } from '@skald/event-store';
import { readPages } from '../storage/read-stream';
import { retryingConflicts } from '../storage/stream-queue';

// Each version of content is stored once, in chunks behind a final marker, and never changes.

/** In characters. Even if each took six bytes as an escape, a chunk would stay under 1 MiB. */
const CHUNK_LENGTH = 128 * 1024;
const CHUNKS_IN_PAGE = 4;
const MARKER = { type: 'ContentStored', data: '{}' };

/** Undefined unless all of it is there. */
export async function readContentText(store: EventStore, hash: string): Promise<string | undefined> {
  const texts: string[] = [];
  let last: StoredEvent | undefined;
  for await (const page of chunksIn(store, hash)) {
    texts.push(...page.map(({ data }) => textOfChunk(data)));
    last = page.at(-1);
  }
  return last?.type === MARKER.type ? texts.slice(0, -1).join('') : undefined;
}

/** Every writer cuts the same chunks, so any of them can finish what another began. */
export function writeContentText(
  store: EventStore,
  { hash, text }: Pick<PinnedContent, 'hash' | 'text'>,
): Promise<void> {
  const chunks = Math.ceil(text.length / CHUNK_LENGTH);
  return retryingConflicts(async () => {
    let version = 0;
    for await (const page of chunksIn(store, hash)) version += page.length;
    for (; version <= chunks; version++) {
      const data = JSON.stringify({ text: text.slice(version * CHUNK_LENGTH, (version + 1) * CHUNK_LENGTH) });
      await store.append(streamOf(hash), version, [
        version < chunks ? { type: 'ContentChunk', data } : MARKER,
      ]);
    }
  });
}

function chunksIn(store: EventStore, hash: string): AsyncGenerator<StoredEvent[]> {
  return readPages(store, streamOf(hash), 0, Infinity, CHUNKS_IN_PAGE);
}

function streamOf(hash: string): string {
  return `content-${hash}`;
}

function textOfChunk(data: string): string {
  try {
    return (JSON.parse(data) as { text: string }).text;
  } catch {
    return '';
  }
}
