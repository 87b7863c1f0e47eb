import { Metadata, type StatusObject } from '@grpc/grpc-js';
import { type AppendReq, ReadResp, StreamIdentifier, UUID } from '../kurrentdb/kurrentdb-protocol';
import type { LogRecord, ProposedRecord } from './kurrentdb-test-log';

export function refusal(code: number, details: string, trailers: Record<string, string> = {}): StatusObject {
  return { code, details, metadata: Metadata.fromHttp2Headers(trailers) };
}

export function nameOf(identifier: StreamIdentifier | undefined): string {
  return Buffer.from(identifier?.getStreamName_asU8() ?? []).toString();
}

export function toProposed(message: AppendReq.ProposedMessage): ProposedRecord {
  return {
    id: message.getId()!.getString(),
    type: message.getMetadataMap().get('type')!,
    contentType: message.getMetadataMap().get('content-type')!,
    data: message.getData_asU8(),
    metadata: message.getCustomMetadata_asU8(),
  };
}

export function toResponse(record: LogRecord): ReadResp {
  const position = String(record.position);
  const event = new ReadResp.ReadEvent.RecordedEvent()
    .setId(new UUID().setString(record.id))
    .setStreamIdentifier(new StreamIdentifier().setStreamName(Uint8Array.from(Buffer.from(record.stream))))
    .setStreamRevision(String(record.revision))
    .setCommitPosition(position)
    .setPreparePosition(position)
    .setData(record.data)
    .setCustomMetadata(record.metadata);
  event.getMetadataMap().set('type', record.type).set('content-type', record.contentType).set('created', '0');
  return new ReadResp().setEvent(new ReadResp.ReadEvent().setEvent(event).setCommitPosition(position));
}

/** As in the real server, it lies just before a record, at which it shares the commit position. */
export function checkpointBefore({ position }: LogRecord): ReadResp {
  return new ReadResp().setCheckpoint(
    new ReadResp.Checkpoint().setCommitPosition(String(position)).setPreparePosition('0'),
  );
}
