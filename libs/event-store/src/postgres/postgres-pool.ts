import { Socket } from 'node:net';
import type * as pg from 'pg';
import { codeOf, messageOf } from '../error-code';
import { StoreUnavailable } from '../errors';
import { SESSION_SETTINGS, SILENCE_TIMEOUT_MS } from './postgres-session';

export interface PostgresTarget {
  /** The `pg` module, which is loaded only for a PostgreSQL store. */
  readonly driver: typeof pg;
  readonly url: string;
  /** Names the database in messages, without its password. */
  readonly label: string;
}

const CONNECT_TIMEOUT_MS = 3000;

/** SQLSTATEs: connection, login, no such database, resources, shutdown or timeout, I/O, standby, idle, lock. */
const OUTAGE = /^(08|28|3D|53|57|58|25006|25P03|55P03)/;

/** Connections that give up on a stopped or silent database, and are made anew when it is back. */
export class PostgresPool {
  readonly pool: pg.Pool;
  private readonly sockets = new Set<Socket>();
  private closing: Promise<void> | undefined;

  constructor(
    private readonly target: PostgresTarget,
    size: number,
  ) {
    const { Pool, TypeOverrides, types } = target.driver;
    const numbers = new TypeOverrides();
    numbers.setTypeParser(types.builtins.INT8, Number);
    numbers.setTypeParser(types.builtins.NUMERIC, Number);
    this.pool = new Pool({
      connectionString: target.url,
      fallback_application_name: 'skald',
      max: size,
      connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
      query_timeout: SILENCE_TIMEOUT_MS,
      types: numbers,
      stream: () => this.newSocket(),
      verify: (client, done) => {
        client.query(SESSION_SETTINGS).then(() => done(), done);
      },
    });
    // Unheard, these events end the process. The pool drops the connection, and any query on it rejects.
    this.pool.on('error', () => undefined);
    this.pool.on('connect', (client) => client.on('error', () => undefined));
  }

  /** Runs a statement, prepared once per connection under `name`. */
  async rows<Row extends unknown[]>(name: string, text: string, values: unknown[] = []): Promise<Row[]> {
    const { rows } = await this.guard(() => this.pool.query<Row>({ name, text, values, rowMode: 'array' }));
    return rows;
  }

  async guard<T>(call: () => Promise<T>): Promise<T> {
    try {
      return await call();
    } catch (cause) {
      if (!this.isOutage(cause)) throw cause;
      // The other connections took the same route, and each would cost a caller the same wait.
      if (messageOf(cause) === 'Query read timeout') this.dropSockets();
      const reason = this.closing ? 'the store is closed' : messageOf(cause) || codeOf(cause);
      throw new StoreUnavailable(`${this.target.label} is unavailable: ${reason}`, { cause });
    }
  }

  close(): Promise<void> {
    // A silent database never answers the goodbye, and the open socket would keep the process alive.
    return (this.closing ??= this.pool.end().then(() => this.dropSockets()));
  }

  private isOutage(error: unknown): boolean {
    if (error instanceof this.target.driver.DatabaseError) return OUTAGE.test(codeOf(error));
    // Whatever fails below the protocol is a bare Error, or one for each address of the host.
    return /^(Aggregate)?Error\b/.test(String(error));
  }

  private newSocket(): Socket {
    const socket = new Socket();
    this.sockets.add(socket);
    return socket.once('close', () => this.sockets.delete(socket));
  }

  private dropSockets(): void {
    for (const socket of this.sockets) socket.destroy();
  }
}
