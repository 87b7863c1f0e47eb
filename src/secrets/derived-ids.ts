import { createHmac, randomUUID } from 'node:crypto';
import type { EventStore, StoredEvent } from '@skald/event-store';
import type { Idempotency } from '../requests/idempotency';
import { gone, isMarker } from '../storage/markers';
import type { Keyring } from './keyring';

/** The first event of a stream whose creation was called off. Nothing can be created there any more. */
export const ABANDONED = 'CreationAbandoned';

export interface Creation {
  readonly id: string;
  /** Present when an earlier request with the same key got this far. */
  readonly first?: StoredEvent;
}

/** The id for something new. With a key it is derived, so that a retry on any server meets the stream of the first try. */
export async function idToCreate(
  { store, keyring }: { store: EventStore; keyring: Keyring },
  { streamOf, scope }: { streamOf: (id: string) => string; scope: string },
  idempotency: Idempotency | undefined,
): Promise<Creation> {
  if (!idempotency) return { id: randomUUID() };
  let id = '';
  for (const idKey of keyring.idKeys.toReversed()) {
    for (let attempt = 0; ; attempt++) {
      id = uuidOf(idKey, scope, idempotency.keyHash, attempt);
      const [first] = await store.read(streamOf(id), 0, 1);
      if (!first) break;
      if (isMarker(first)) throw gone(first);
      if (first.type !== ABANDONED) return { id, first };
    }
  }
  return { id };
}

/** A version 8 UUID. */
function uuidOf(idKey: string, ...parts: readonly (string | number)[]): string {
  const hex = createHmac('sha256', Buffer.from(idKey, 'hex')).update(JSON.stringify(parts)).digest('hex');
  return `${hex.slice(0, 8)}-${hex.slice(8, 12)}-8${hex.slice(13, 16)}-8${hex.slice(17, 20)}-${hex.slice(20, 32)}`;
}
