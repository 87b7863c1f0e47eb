import { promisify } from 'node:util';
import * as grpc from '@grpc/grpc-js';
import { ServerFeaturesService } from '@kurrent/kurrentdb-client/generated/kurrentdb/protocols/v1/serverfeatures_grpc_pb';
import {
  SupportedMethod,
  SupportedMethods,
} from '@kurrent/kurrentdb-client/generated/kurrentdb/protocols/v1/serverfeatures_pb';
import {
  Empty,
  StreamIdentifier,
  UUID,
} from '@kurrent/kurrentdb-client/generated/kurrentdb/protocols/v1/shared_pb';
import { StreamsService } from '@kurrent/kurrentdb-client/generated/kurrentdb/protocols/v1/streams_grpc_pb';
import {
  type AppendReq,
  AppendResp,
  ReadReq,
  ReadResp,
} from '@kurrent/kurrentdb-client/generated/kurrentdb/protocols/v1/streams_pb';
import { KurrentDbTestLog, type LogRecord, type ProposedRecord } from './kurrentdb-test-log';

type ReadCall = grpc.ServerWritableStream<ReadReq, ReadResp>;

/** The limit of older servers. */
const MAX_APPEND_SIZE = 1024 * 1024;

/**
 * Speaks enough of KurrentDB's protocol for the adapter, on the client's own stubs. It proves the adapter's use of
 * the client, not how a real server behaves.
 */
export class KurrentDbTestServer {
  readonly log = new KurrentDbTestLog().setMaxListeners(0);
  readonly subscriptions = new Set<ReadCall>();
  /** When set, reads must carry this `authorization` header. */
  authorization: string | undefined;

  private server: grpc.Server | undefined;
  private port = 0;

  static async start(): Promise<KurrentDbTestServer> {
    const server = new KurrentDbTestServer();
    await server.listen();
    return server;
  }

  get url(): string {
    return `kurrentdb://127.0.0.1:${this.port}?tls=false`;
  }

  /** After `dispose`, comes back on the same port with the same log. */
  async listen(): Promise<void> {
    const server = new grpc.Server();
    server.addService(ServerFeaturesService, { getSupportedMethods });
    server.addService(StreamsService, { append: this.append.bind(this), read: this.read.bind(this) });
    const bind = promisify(server.bindAsync.bind(server));
    this.port = await bind(`127.0.0.1:${this.port}`, grpc.ServerCredentials.createInsecure());
    this.server = server;
  }

  async dispose(): Promise<void> {
    this.server?.forceShutdown();
  }

  private append(
    call: grpc.ServerReadableStream<AppendReq, AppendResp>,
    reply: grpc.sendUnaryData<AppendResp>,
  ) {
    const requests: AppendReq[] = [];
    call.on('data', (request: AppendReq) => requests.push(request));
    call.on('end', () => {
      const options = requests[0]?.getOptions();
      if (!options || call.cancelled) return;
      const proposed = requests.slice(1).map((request) => toProposed(request.getProposedMessage()!));
      const size = proposed.reduce(
        (sum, r) => sum + r.data.length + r.metadata.length + 2 * r.type.length,
        0,
      );
      if (size > MAX_APPEND_SIZE) {
        const metadata = new grpc.Metadata();
        metadata.set('exception', 'maximum-append-size-exceeded');
        metadata.set('maximum-append-size', String(MAX_APPEND_SIZE));
        return reply({ code: grpc.status.INVALID_ARGUMENT, metadata });
      }

      const stream = nameOf(options.getStreamIdentifier());
      const expected = options.hasNoStream()
        ? -1
        : options.hasRevision()
          ? Number(options.getRevision())
          : undefined;
      const last = this.log.append(stream, expected, proposed);
      if (last) {
        const success = new AppendResp.Success().setCurrentRevision(String(last.revision));
        return reply(null, new AppendResp().setSuccess(success));
      }
      const current = this.log.streams.get(stream)?.at(-1);
      const wrong = new AppendResp.WrongExpectedVersion();
      if (current) wrong.setCurrentRevision(String(current.revision));
      else wrong.setCurrentNoStream(new Empty());
      reply(null, new AppendResp().setWrongExpectedVersion(wrong));
    });
  }

  private read(call: ReadCall) {
    if (this.authorization && call.metadata.get('authorization')[0] !== this.authorization) {
      return void call.emit('error', { code: grpc.status.UNAUTHENTICATED, details: 'Unauthenticated' });
    }
    const options = call.request.getOptions()!;
    const prefixes = options.getFilter()?.getStreamIdentifier()?.getPrefixList() ?? [''];
    const matches = ({ stream }: LogRecord) => prefixes.some((prefix) => stream.startsWith(prefix));
    if (options.hasSubscription()) return this.subscribe(call, matches);

    const records = options.hasAll()
      ? this.ofAll(options).filter(matches)
      : this.ofStream(options.getStream()!);
    if (records) {
      for (const record of records.slice(0, Number(options.getCount()))) call.write(toResponse(record));
    } else {
      const notFound = new ReadResp.StreamNotFound().setStreamIdentifier(
        options.getStream()?.getStreamIdentifier(),
      );
      call.write(new ReadResp().setStreamNotFound(notFound));
    }
    call.end();
  }

  /** Forwards from a position, which is included, or backwards from the end. */
  private ofAll(options: ReadReq.Options): LogRecord[] {
    if (options.getReadDirection() === ReadReq.Options.ReadDirection.BACKWARDS) {
      return this.log.all.toReversed();
    }
    const from = BigInt(options.getAll()?.getPosition()?.getCommitPosition() ?? 0);
    return this.log.all.slice(this.log.all.findLastIndex(({ position }) => position < from) + 1);
  }

  private ofStream(options: ReadReq.Options.StreamOptions): LogRecord[] | undefined {
    return this.log.streams.get(nameOf(options.getStreamIdentifier()))?.slice(Number(options.getRevision()));
  }

  /** Always from the end of `$all`. */
  private subscribe(call: ReadCall, matches: (record: LogRecord) => boolean) {
    const send = (record: LogRecord) => matches(record) && call.write(toResponse(record));
    this.log.on('record', send);
    this.subscriptions.add(call);
    call.on('close', () => {
      this.log.off('record', send);
      this.subscriptions.delete(call);
    });
    call.write(
      new ReadResp().setConfirmation(new ReadResp.SubscriptionConfirmation().setSubscriptionId('all')),
    );
  }
}

/** Offers BatchAppend as real servers do, but does not serve it: an adapter that took the offer would fail. */
function getSupportedMethods(_call: unknown, reply: grpc.sendUnaryData<SupportedMethods>) {
  const methods = ['read', 'append', 'batchappend'].map((name) =>
    new SupportedMethod().setServiceName('event_store.client.streams.streams').setMethodName(name),
  );
  reply(null, new SupportedMethods().setEventStoreServerVersion('26.0.3').setMethodsList(methods));
}

function nameOf(identifier: StreamIdentifier | undefined): string {
  return Buffer.from(identifier?.getStreamName_asU8() ?? []).toString();
}

function toProposed(message: AppendReq.ProposedMessage): ProposedRecord {
  return {
    id: message.getId()!.getString(),
    type: message.getMetadataMap().get('type')!,
    contentType: message.getMetadataMap().get('content-type')!,
    data: message.getData_asU8(),
    metadata: message.getCustomMetadata_asU8(),
  };
}

function toResponse(record: LogRecord): ReadResp {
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
