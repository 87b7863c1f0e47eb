import { randomUUID } from 'node:crypto';
import type { NewEvent, StoredEvent } from '../event-store';
import { type LogPosition, positionIn } from './kurrentdb-positions';
import { AppendReq, type ReadResp, StreamIdentifier, UUID } from './kurrentdb-protocol';

/** The server's own type for the settings of a stream, which it reads as JSON. */
export const SETTINGS_EVENT = '$metadata';

/** An event under the server's name for its stream. */
export interface LogRecord {
  readonly id: string;
  readonly position: LogPosition;
  readonly event: StoredEvent;
}

/** Clients parse and rewrite what is marked as JSON. So data is stored as binary, and metadata inside a string. */
export function toProposed({ type, data, metadata }: NewEvent): AppendReq.ProposedMessage {
  const message = new AppendReq.ProposedMessage()
    // Never derived from the content: the server takes a repeat of the same ids for a retry, and would tell both of
    // two identical racing appends that they won.
    .setId(new UUID().setString(randomUUID()))
    .setData(toBytes(data));
  if (metadata !== undefined) message.setCustomMetadata(toBytes(JSON.stringify({ skald: metadata })));
  const contentType = type === SETTINGS_EVENT ? 'application/json' : 'application/octet-stream';
  message.getMetadataMap().set('type', type).set('content-type', contentType);
  return message;
}

/** A response may also be a checkpoint, a confirmation, or word that the stream does not exist. */
export function recordIn(response: ReadResp): LogRecord | undefined {
  const recorded = response.getEvent()?.getEvent();
  if (!recorded) return undefined;
  const event = {
    stream: nameOf(recorded.getStreamIdentifier()),
    version: Number(recorded.getStreamRevision()) + 1,
    type: recorded.getMetadataMap().get('type') ?? '',
    data: toText(recorded.getData_asU8()),
  };
  const metadata = unwrap(recorded.getCustomMetadata_asU8());
  return {
    id: recorded.getId()?.getString() ?? '',
    position: positionIn(recorded),
    event: metadata === undefined ? event : { ...event, metadata },
  };
}

export function withoutPrefix<Event extends StoredEvent>(event: Event, prefix: string): Event {
  return { ...event, stream: event.stream.slice(prefix.length) };
}

export function identifierOf(stream: string): StreamIdentifier {
  return new StreamIdentifier().setStreamName(toBytes(stream));
}

export function nameOf(identifier: StreamIdentifier | undefined): string {
  return identifier ? toText(identifier.getStreamName_asU8()) : '';
}

function unwrap(metadata: Uint8Array): string | undefined {
  if (metadata.length === 0) return undefined;
  try {
    const { skald } = JSON.parse(toText(metadata)) as { skald?: unknown };
    return typeof skald === 'string' ? skald : undefined;
  } catch {
    // Another program wrote it.
    return undefined;
  }
}

function toBytes(text: string): Uint8Array {
  return Buffer.from(text);
}

function toText(bytes: Uint8Array): string {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString();
}
