import type { Page, Position, StoredEvent } from './event-store';

/** A row of the `events` table, which is alike in SQLite and PostgreSQL. */
export type EventRow = [
  position: number,
  stream: string,
  version: number,
  type: string,
  data: string,
  metadata: string | null,
];

export const EVENT_COLUMNS = 'position, stream, version, type, data, metadata';

export function toEvent([, stream, version, type, data, metadata]: EventRow): StoredEvent {
  return metadata === null ? { stream, version, type, data } : { stream, version, type, data, metadata };
}

export function toPage(rows: readonly EventRow[], after: Position): Page {
  const last = rows.at(-1);
  return { events: rows.map(toEvent), position: last ? String(last[0]) : after };
}
