/**
 * A reply that is JSON already. Stored events are served as the text that was hashed, and a live battle's state has to
 * be written out before the next command changes it.
 */
export type JsonText = string;

/** An object's JSON, with `events` spliced in as they are. */
export function withEvents(fields: object, events: readonly JsonText[]): JsonText {
  return `${JSON.stringify(fields).slice(0, -1)},"events":[${events.join(',')}]}`;
}
