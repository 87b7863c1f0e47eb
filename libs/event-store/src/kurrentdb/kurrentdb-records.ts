import { randomUUID } from 'node:crypto';
import type { EventData, Position as LogPosition, RecordedEvent } from '@kurrent/kurrentdb-client';
import { foreignPosition } from '../arguments';
import type { NewEvent, Position, StoredEvent } from '../event-store';

/**
 * The client parses and rewrites JSON, which changes its bytes. So data travels as binary, and metadata as a string
 * inside an object.
 */
export function toRecord({ type, data, metadata }: NewEvent): EventData {
  return {
    // Never derived from the content: the server takes a repeat of the same ids for a retry, and would tell both of
    // two identical racing appends that they won.
    id: randomUUID(),
    type,
    contentType: 'application/octet-stream',
    data: new TextEncoder().encode(data),
    metadata: metadata === undefined ? undefined : { skald: metadata },
  };
}

export function fromRecord(record: RecordedEvent, prefix: string): StoredEvent {
  const data: unknown = record.data;
  const wrapper: unknown = record.metadata;
  const event = {
    stream: record.streamId.slice(prefix.length),
    version: Number(record.revision) + 1,
    type: record.type,
    // Another program may have written JSON here. It is for the reader to refuse, like any forged event.
    data: record.isJson ? JSON.stringify(data) : Buffer.from(data as Uint8Array).toString(),
  };
  const metadata = typeof wrapper === 'object' && wrapper !== null && 'skald' in wrapper && wrapper.skald;
  return typeof metadata === 'string' ? { ...event, metadata } : event;
}

export function positionOf({ position, streamId }: RecordedEvent): Position {
  if (!position) throw new Error(`KurrentDB gave no position for an event of ${streamId}`);
  return `${String(position.commit)}/${String(position.prepare)}`;
}

export function logPositionOf(position: Position): LogPosition {
  const [, commit, prepare] = /^(\d{1,19})\/(\d{1,19})$/.exec(position) ?? [];
  if (commit === undefined || prepare === undefined) throw foreignPosition(position);
  return { commit: BigInt(commit), prepare: BigInt(prepare) };
}
