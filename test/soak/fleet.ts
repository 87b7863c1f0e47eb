import { SkaldClient } from '@skald/client';
import { Link, listenOnLoopback } from '@skald/event-store/testing';
import type { OwnPostgres } from '@skald/event-store/testing';
import { API_KEY, settingsFor, times } from '../support/cluster';
import { Server } from '../support/server';
import { Balancer } from './balancer';

const SERVERS = 3;
/** A client gives up on a try after this long, and so leaves it behind on a server that is paused for longer. */
export const TRY_TIMEOUT_MS = 1500;
const LOG_CHARACTERS = 1_000_000;

/** Servers on one PostgreSQL, each with a link of its own to it. */
export class Fleet {
  /** The operator's. They retry a lost connection and a 503 on any server, and never a 500. */
  readonly client: SkaldClient;
  readonly socketClient: SkaldClient;
  retries = 0;

  private constructor(
    readonly store: string,
    readonly postgres: OwnPostgres,
    readonly links: Link[],
    readonly servers: Server[],
    private readonly balancer: Balancer,
    port: number,
  ) {
    servers.forEach(boundLog);
    const options = {
      url: `http://127.0.0.1:${port}`,
      fetch: balancer.fetch,
      token: API_KEY,
      timeoutMs: TRY_TIMEOUT_MS,
      retry: { attempts: 300, firstDelayMs: 40, maxDelayMs: 400 },
      onRetry: () => (this.retries += 1),
    };
    this.client = new SkaldClient(options);
    this.socketClient = new SkaldClient({ ...options, socket: true });
  }

  static async start(postgres: OwnPostgres): Promise<Fleet> {
    const store = await postgres.createStore();
    const links = await times(SERVERS, () => Link.to(store));
    const settings = { SKALD_WEBHOOK_TIMEOUT_SECONDS: '1' };
    const servers = await Promise.all(links.map(({ url }) => Server.start(settingsFor(url, settings))));
    const balancer = new Balancer(() => servers.map(({ url }) => url));
    return new Fleet(store, postgres, links, servers, balancer, await listenOnLoopback(balancer.listener));
  }

  async restart(index: number): Promise<void> {
    this.servers[index] = await this.servers[index].restart();
    boundLog(this.servers[index]);
  }

  /** What the servers have lately logged of their 500s. */
  get failures(): string[] {
    return this.servers.flatMap(({ log }) =>
      log.split('\n').filter((line) => line.includes('A request failed')),
    );
  }

  async close(): Promise<void> {
    this.balancer.listener.close();
    await Promise.all(this.links.map((link) => link.close()));
  }
}

function boundLog({ process: { child, output } }: Server): void {
  child!.stdout!.on('data', () => {
    if (output.stdout.length > 2 * LOG_CHARACTERS) output.stdout = output.stdout.slice(-LOG_CHARACTERS);
  });
}
