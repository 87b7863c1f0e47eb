import { Agent, request } from 'node:http';
import type { IncomingMessage } from 'node:http';
import { connect, createServer } from 'node:net';
import type { Socket } from 'node:net';
import { pipeline } from 'node:stream';

/** So many requests go to any server at all, so that servers race for battles and a faulty one is never spared. */
const STRAY_SHARE = 0.005;
const AVOID_MS = 1000;

/** A load balancer, as a `fetch`. It keeps a battle on one server, and briefly avoids a server that has failed. */
export class Balancer {
  private readonly agent = new Agent({ keepAlive: true });
  private readonly avoidedUntil = new Map<string, number>();

  /** For sockets, which name no battle until they are open, and so each go to any server. */
  readonly listener = createServer({ noDelay: true }, (client) => this.pass(client.unref())).unref();

  constructor(private readonly origins: () => string[]) {}

  readonly fetch = async (url: string, init: RequestInit): Promise<Response> => {
    const { pathname, search } = new URL(url);
    const origin = this.choose(pathname);
    const reply = await this.send(origin + pathname + search, init).catch((error) => {
      this.avoid(origin);
      throw error;
    });
    if (reply.status === 503) this.avoid(origin);
    return reply;
  };

  private pass(client: Socket): void {
    const { hostname: host, port } = new URL(this.choose(''));
    pipeline(client, connect({ host, port: Number(port), noDelay: true }).unref(), client, () =>
      client.destroy(),
    );
  }

  private choose(path: string): string {
    const all = this.origins();
    const usable = all.filter((origin) => (this.avoidedUntil.get(origin) ?? 0) < Date.now());
    const anyOf = (origins: string[]) => origins[Math.floor(Math.random() * origins.length)];
    if (usable.length === 0 || Math.random() < STRAY_SHARE) return anyOf(all);
    const id = /^\/v1\/battles\/(\w+)/.exec(path)?.[1];
    if (id === undefined) return anyOf(usable);
    const number = parseInt(id, 16);
    const home = all[number % all.length];
    return usable.includes(home) ? home : usable[number % usable.length];
  }

  private avoid(origin: string): void {
    this.avoidedUntil.set(origin, Date.now() + AVOID_MS);
  }

  /** Node's own `fetch` would take processor time that the servers need. */
  private async send(url: string, { method, headers, body, signal }: RequestInit): Promise<Response> {
    const reply = await new Promise<IncomingMessage>((resolve, reject) => {
      const options = { method, headers: Object.fromEntries(headers as Headers), agent: this.agent };
      request(url, { ...options, signal: signal ?? undefined }, resolve)
        .on('error', reject)
        .end(body);
    });
    return new Response(Buffer.concat(await reply.toArray()), { status: reply.statusCode });
  }
}
