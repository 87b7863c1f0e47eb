import { promisify } from 'node:util';
import * as grpc from '@grpc/grpc-js';
import { type AppendReq, AppendResp, Empty, StreamsService } from '../kurrentdb/kurrentdb-protocol';
import { KurrentDbTestLog } from './kurrentdb-test-log';
import { nameOf, refusal, toProposed } from './kurrentdb-test-messages';
import { KurrentDbTestReads, type ReadCall } from './kurrentdb-test-reads';

/** As a server whose `MaxAppendSize` is just Skald's own limit. */
const MAX_APPEND_SIZE = 8 * 1024 * 1024;

/** By default only `admin` may read `$all`. A `reader` has been granted that, and has had writing taken away. */
type Role = 'admin' | 'user' | 'reader';

/**
 * One node, which speaks enough of KurrentDB's protocol for the adapter, and refuses what the real server's source
 * refuses. It cannot prove how a real server behaves.
 */
export class KurrentDbTestServer {
  readonly reads: KurrentDbTestReads;
  /** By `name:password`. With none, anyone may do anything, as on an insecure server. */
  readonly users = new Map<string, Role>();
  /** The node that this one takes for the leader. There is none during an election. */
  leader: { readonly port: number } | undefined = this;
  port = 0;

  private server: grpc.Server | undefined;

  /** The nodes of a cluster share a log. */
  constructor(
    readonly log = new KurrentDbTestLog().setMaxListeners(0),
    private readonly credentials = grpc.ServerCredentials.createInsecure(),
  ) {
    this.reads = new KurrentDbTestReads(log);
  }

  static async start(
    ...args: ConstructorParameters<typeof KurrentDbTestServer>
  ): Promise<KurrentDbTestServer> {
    const server = new KurrentDbTestServer(...args);
    await server.listen();
    return server;
  }

  get url(): string {
    return `kurrentdb://127.0.0.1:${this.port}?tls=false`;
  }

  /** After `dispose`, comes back on the same port with the same log. */
  async listen(): Promise<void> {
    const server = new grpc.Server({ 'grpc.max_receive_message_length': -1 });
    server.addService(StreamsService, { append: this.append.bind(this), read: this.read.bind(this) });
    const bind = promisify(server.bindAsync.bind(server));
    this.port = await bind(`127.0.0.1:${this.port}`, this.credentials);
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
      const refused = this.refuse(call.metadata, ['admin', 'user']);
      if (refused) return reply(refused);
      const proposed = requests.slice(1).map((request) => toProposed(request.getProposedMessage()!));
      const size = proposed.reduce(
        (sum, r) => sum + r.data.length + r.metadata.length + 2 * r.type.length,
        0,
      );
      if (size > MAX_APPEND_SIZE) {
        // The limit on one event is checked first.
        const exception = `maximum-append-${proposed.length === 1 ? 'event-' : ''}size-exceeded`;
        return reply(refusal(grpc.status.INVALID_ARGUMENT, 'Too large', { exception }));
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
    const ofAll = call.request.getOptions()?.hasAll();
    const refused = this.refuse(call.metadata, ofAll ? ['admin', 'reader'] : ['admin', 'reader', 'user']);
    if (refused) call.emit('error', refused);
    else void this.reads.serve(call);
  }

  /** In the real server's order: who is asking, whether they may, and whether this node can. */
  private refuse(headers: grpc.Metadata, allowed: readonly Role[]): grpc.StatusObject | undefined {
    const { NOT_FOUND, PERMISSION_DENIED, UNAUTHENTICATED, UNAVAILABLE } = grpc.status;
    if (this.users.size > 0) {
      const [, login] = /^Basic (.*)$/.exec(String(headers.get('authorization')[0])) ?? [];
      const role = login === undefined ? undefined : this.users.get(Buffer.from(login, 'base64').toString());
      if (login !== undefined && !role) return refusal(UNAUTHENTICATED, 'Unauthenticated');
      if (!role || !allowed.includes(role)) {
        return refusal(PERMISSION_DENIED, 'Access Denied', { exception: 'access-denied' });
      }
    }
    if (this.leader === this || headers.get('requires-leader')[0] !== 'true') return undefined;
    if (!this.leader) return refusal(UNAVAILABLE, 'Server Is Not Ready');
    return refusal(NOT_FOUND, 'Leader info available', {
      exception: 'not-leader',
      'leader-endpoint-host': '127.0.0.1',
      'leader-endpoint-port': String(this.leader.port),
    });
  }
}
