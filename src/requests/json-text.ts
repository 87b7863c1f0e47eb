import { canonicalJson } from '@skald/engine';
import type { StoredEvent } from '@skald/event-store';

/**
 * A reply that is JSON already. Stored events are served as the text that was hashed, and a live battle's state has to
 * be written out before the next command changes it.
 */
export type JsonText = string;

/** An object's JSON, with `events` spliced in as they are. */
export function withEvents(fields: object, events: readonly JsonText[]): JsonText {
  return `${JSON.stringify(fields).slice(0, -1)},"events":[${events.join(',')}]}`;
}

/** `{events, next}` from one stream. Give it more than `limit` if there are more, so that it knows there is a next. */
export function pageOfEvents(
  found: readonly Pick<StoredEvent, 'version' | 'data'>[],
  limit: number,
): JsonText {
  const page = found.slice(0, limit);
  return withEvents(
    { next: found.length > limit ? page.at(-1)?.version : null },
    page.map(({ data }) => data),
  );
}

export type WithState = Readonly<Record<string, unknown>> & { readonly state: object };

/**
 * An object's JSON, with `state` last and canonical. A state that was played and one that was folded hold their keys
 * in different orders, and a retried request should get the same bytes from either.
 */
export function withState({ state, ...fields }: WithState): JsonText {
  return `${JSON.stringify(fields).slice(0, -1)},"state":${canonicalJson(state)}}`;
}
