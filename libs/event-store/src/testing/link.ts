import { once } from 'node:events';
import { connect, createServer, type Socket } from 'node:net';
import { listenOnLoopback } from './loopback';

/** What the link must know of a store's protocol to lose the reply to a commit. It cannot see through TLS. */
interface Protocol {
  readonly defaultPort: number;
  /** Text that a client sends in every append, and at no other time. */
  readonly appendMarker: string;
  /** Makes a function that is given all that one connection's server sends, and says if a chunk holds a result. */
  readonly resultSpotter: () => (chunk: Buffer) => boolean;
}

const POSTGRES: Protocol = {
  defaultPort: 5432,
  appendMarker: 'append_events\0',
  resultSpotter: () => () => true,
};
const KURRENTDB: Protocol = {
  defaultPort: 2113,
  appendMarker: 'application/octet-stream',
  resultSpotter: http2DataSpotter,
};

interface Connection {
  readonly sockets: readonly [client: Socket, store: Socket];
  stranded: boolean;
}

/** Says how many bytes of a chunk from a client get through before its connection is lost, or nothing to pass it. */
export type Loss = (chunk: Buffer) => number | undefined;

/** A loopback TCP link in front of a PostgreSQL or KurrentDB store, which fails as networks do. */
export class Link {
  /** The store's URL, through the link. */
  url = '';

  private readonly server = createServer({ noDelay: true }, (client) => this.accept(client));
  private readonly connections = new Set<Connection>();
  private readonly protocol: Protocol;
  private state: 'open' | 'cut' | 'silent' = 'open';
  private onNextCommit: (() => void) | undefined;
  private nextLoss: { readonly loss: Loss; readonly onLost: () => void } | undefined;

  private constructor(private readonly target: URL) {
    this.protocol = target.protocol.startsWith('postgres') ? POSTGRES : KURRENTDB;
  }

  static async to(storeUrl: string): Promise<Link> {
    if (storeUrl.startsWith('sqlite:')) throw new Error('a SQLite store has no network to fail');
    const link = new Link(new URL(storeUrl));
    const port = await listenOnLoopback(link.server);
    link.url = Object.assign(new URL(storeUrl), { host: `127.0.0.1:${port}` }).href;
    return link;
  }

  /** Breaks every connection, and each new one until `restore`. */
  cut(): void {
    this.state = 'cut';
    for (const connection of this.connections) this.drop(connection);
  }

  /** Holds back every byte until `restore`, while connections stay open and new ones are accepted. */
  silence(): void {
    this.state = 'silent';
    for (const { sockets } of this.connections) for (const socket of sockets) socket.pause();
  }

  /**
   * Silences the present connections for good, as a firewall does that has forgotten them: the store does not even
   * learn that their client has closed them. New ones work.
   */
  strand(): void {
    for (const connection of this.connections) strand(connection);
  }

  /**
   * Strands one connection part-way through what its client sends. Resolves when that has happened, unless `restore`
   * comes first.
   */
  strandMidway(loss: Loss): Promise<void> {
    return new Promise((onLost) => (this.nextLoss = { loss, onLost }));
  }

  restore(): void {
    this.state = 'open';
    this.nextLoss = undefined;
    for (const { sockets, stranded } of this.connections) {
      if (!stranded) for (const socket of sockets) socket.resume();
    }
  }

  /**
   * Lets the next append reach the database, then breaks its connection in place of the reply. Resolves when that
   * has happened. The link stays open for a retry.
   */
  cutAfterNextCommit(): Promise<void> {
    return new Promise((resolve) => (this.onNextCommit = resolve));
  }

  async close(): Promise<void> {
    this.cut();
    await once(this.server.close(), 'close');
  }

  private accept(client: Socket): void {
    if (this.state === 'cut') return void client.destroy();
    const { appendMarker, defaultPort, resultSpotter } = this.protocol;
    const store = connect({
      host: this.target.hostname,
      port: Number(this.target.port || defaultPort),
      noDelay: true,
    });
    const connection: Connection = { sockets: [client, store], stranded: false };
    this.connections.add(connection);

    const holdsResult = resultSpotter();
    let onResult: (() => void) | undefined;
    client.on('data', (chunk) => {
      if (connection.stranded) return;
      const passing = this.nextLoss?.loss(chunk);
      if (passing !== undefined) {
        store.write(chunk.subarray(0, passing));
        strand(connection);
        this.nextLoss?.onLost();
        this.nextLoss = undefined;
        return;
      }
      if (this.onNextCommit && chunk.includes(appendMarker)) {
        onResult = this.onNextCommit;
        this.onNextCommit = undefined;
      }
      store.write(chunk);
    });
    store.on('data', (chunk) => {
      if (connection.stranded) return;
      if (!holdsResult(chunk) || !onResult) return void client.write(chunk);
      this.drop(connection);
      onResult();
    });

    for (const socket of connection.sockets) {
      socket.on('error', () => undefined);
      socket.on('close', () => (connection.stranded && socket === client) || this.drop(connection));
      if (this.state === 'silent') socket.pause();
    }
  }

  private drop(connection: Connection): void {
    this.connections.delete(connection);
    for (const socket of connection.sockets) socket.destroy();
  }
}

/** Nothing more is read from the store, so that a long result blocks it. */
function strand(connection: Connection): void {
  connection.stranded = true;
  connection.sockets[1].pause();
}

/** An HTTP/2 server also sends settings, pings and headers before it has done anything. Only DATA is a result. */
function http2DataSpotter(): (chunk: Buffer) => boolean {
  const HEADER_BYTES = 9;
  const DATA = 0;
  let unread = Buffer.alloc(0);
  return (chunk) => {
    unread = Buffer.concat([unread, chunk]);
    let sawData = false;
    while (unread.length >= HEADER_BYTES) {
      sawData ||= unread[3] === DATA;
      const frameBytes = HEADER_BYTES + unread.readUIntBE(0, 3);
      if (unread.length < frameBytes) break;
      unread = unread.subarray(frameBytes);
    }
    return sawData;
  };
}
