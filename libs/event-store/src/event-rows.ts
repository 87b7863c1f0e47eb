import { setImmediate } from 'node:timers/promises';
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
  const events = rows.map((row) => Object.assign(toEvent(row), { sequence: row[0] }));
  return { events, position: last ? String(last[0]) : after };
}

/** How many rows one statement removes, so that a long stream holds up no commit and meets no timeout. */
const TRUNCATED_AT_ONCE = 2000;

/** One step of `truncate`. `stream` and `kept` are placeholders, as the database writes them. */
export function truncation(stream: string, kept: string, locking = ''): string {
  return `delete from events where position in (
      select position from events where stream = ${stream} and version < ${kept} order by version limit ${TRUNCATED_AT_ONCE} ${locking})
    and exists (select 1 from events where stream = ${stream} and version = ${kept}) returning 1`;
}

/** Runs a `truncation` until it finds no more. */
export async function truncateInSteps(step: () => Promise<readonly unknown[]>): Promise<void> {
  while ((await step()).length === TRUNCATED_AT_ONCE) await setImmediate();
}
