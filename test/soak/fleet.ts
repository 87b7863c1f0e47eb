import { setTimeout as sleep } from 'node:timers/promises';
import type { OwnPostgres } from '@skald/event-store/testing';
import { outcomeOf, startServers } from '../support/cluster';
import type { Reply, Sending, Server } from '../support/server';

/** Two servers on one PostgreSQL, as clients see them through a load balancer that checks nothing. */
export class Fleet {
  readonly faults = { serverKills: 0, databaseRestarts: 0, databaseCrashes: 0 };
  retries = 0;

  private constructor(
    readonly store: string,
    private readonly postgres: OwnPostgres,
    private readonly servers: Server[],
  ) {}

  static async start(postgres: OwnPostgres): Promise<Fleet> {
    const store = await postgres.createStore();
    return new Fleet(store, postgres, await startServers(store, store));
  }

  get(path: string, sending?: Sending): Promise<Reply> {
    return this.untilAnswered((server) => server.get(path, sending));
  }

  post(path: string, body: object, sending: Sending & { key: string }): Promise<Reply> {
    return this.untilAnswered((server) => server.post(path, body, sending));
  }

  /** Kills a server, restarts the database, kills the other server, crashes the database, and so on round. */
  async fault(number: number): Promise<void> {
    if (number % 2 === 0) {
      const index = (number / 2) % this.servers.length;
      this.servers[index] = await this.servers[index].restart();
      this.faults.serverKills += 1;
      return;
    }
    const isCrash = number % 4 === 3;
    await (isCrash ? this.postgres.crash() : this.postgres.stop());
    await this.postgres.start();
    this.faults[isCrash ? 'databaseCrashes' : 'databaseRestarts'] += 1;
  }

  /** A lost connection and a 503 are to be expected, and are retried on any server. A 500 never is. */
  private async untilAnswered(send: (server: Server) => Promise<Reply>): Promise<Reply> {
    const deadline = Date.now() + 60_000;
    for (;;) {
      const server = this.servers[Math.floor(Math.random() * this.servers.length)];
      const reply = await send(server).catch(() => undefined);
      if (reply && reply.status < 500) return reply;
      if (reply && reply.status !== 503) {
        const errors = server.log.split('\n').filter((line) => line.includes('A request failed'));
        throw new Error(`A request got ${outcomeOf(reply)}\n${errors.join('\n')}`);
      }
      if (Date.now() > deadline) throw new Error('A request had no answer for a minute');
      this.retries += 1;
      await sleep(20 + Math.random() * 80);
    }
  }
}
