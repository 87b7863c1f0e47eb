import { randomUUID } from 'node:crypto';
import { Param } from '@nestjs/common';
import type { EventStore, StoredEvent } from '@skald/event-store';
import type { Keyring } from '../secrets/keyring';
import { isUuid } from '../uuid';
import type { Idempotency } from './idempotency';
import { notFound } from './problem';

/** The first event of a stream whose creation was called off. Nothing can be created there any more. */
export const ABANDONED = 'CreationAbandoned';

/** All ids that the server gives out are UUIDs, so anything else names nothing and need not reach the store. */
export function requireUuid(what: string, id: string): string {
  if (!isUuid(id)) throw notFound(what, id);
  return id;
}

export function IdParam(what: string): ParameterDecorator {
  return Param('id', { transform: (id: string) => requireUuid(what, id) });
}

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
  for (const secret of keyring.all.toReversed()) {
    for (let attempt = 0; ; attempt++) {
      id = secret.uuid(scope, idempotency.keyHash, attempt);
      const [first] = await store.read(streamOf(id), 0, 1);
      if (!first) break;
      if (first.type !== ABANDONED) return { id, first };
    }
  }
  return { id };
}
