import { connect, createServer, type Socket } from 'node:net';
import { listenOnLoopback } from './loopback';

/** Stands in front of a node, and can freeze as its machine would: connections stay open, and nothing comes back. */
export class KurrentDbTestProxy {
  port = 0;
  frozen = false;

  private readonly clients = new Set<Socket>();
  private readonly server = createServer({ allowHalfOpen: true, noDelay: true }, (client) =>
    this.accept(client),
  );

  private constructor(private readonly target: number) {}

  static async to(node: { readonly port: number }): Promise<KurrentDbTestProxy> {
    const proxy = new KurrentDbTestProxy(node.port);
    proxy.port = await listenOnLoopback(proxy.server);
    return proxy;
  }

  /** Counts the sockets that clients have not let go of. One that is only half closed still takes a write. */
  probeSockets(): number {
    for (const client of this.clients) if (client.readableEnded) client.write(Buffer.of(0));
    return this.clients.size;
  }

  close(): void {
    for (const client of this.clients) client.destroy();
    this.server.close();
  }

  private accept(client: Socket): void {
    const node = connect({ host: '127.0.0.1', port: this.target, noDelay: true });
    this.clients.add(client);
    client.on('data', (chunk) => this.frozen || node.write(chunk));
    node.on('data', (chunk) => this.frozen || client.write(chunk));
    node.on('error', () => undefined).on('close', () => this.frozen || client.destroy());
    client.on('error', () => undefined);
    client.on('close', () => {
      this.clients.delete(client);
      node.destroy();
    });
  }
}
