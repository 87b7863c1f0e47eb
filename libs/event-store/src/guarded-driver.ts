import {
  type CompiledQuery,
  type DatabaseConnection,
  type Driver,
  isAbortedTransactionError,
  markAsAbortedTransactionErrorOrThrow,
  type QueryResult,
  type TransactionSettings,
} from 'kysely';
import { StoreUnavailable } from './errors';

/** Runs one call to a database, and turns a failure to reach it into `StoreUnavailable`. */
export type Guard = <T>(call: () => Promise<T>) => Promise<T>;

/** Makes read models fail as the event store does, whichever database holds them. */
export class GuardedDriver implements Driver {
  constructor(
    private readonly driver: Driver,
    private readonly guard: Guard,
  ) {}

  init(): Promise<void> {
    return this.guard(() => this.driver.init());
  }

  async acquireConnection(): Promise<GuardedConnection> {
    return new GuardedConnection(await this.guard(() => this.driver.acquireConnection()), this.guard);
  }

  beginTransaction({ inner }: GuardedConnection, settings: TransactionSettings): Promise<void> {
    return this.guard(() => this.driver.beginTransaction(inner, settings));
  }

  commitTransaction({ inner }: GuardedConnection): Promise<void> {
    return this.guard(() => this.driver.commitTransaction(inner));
  }

  rollbackTransaction({ inner }: GuardedConnection): Promise<void> {
    return this.guard(() => this.driver.rollbackTransaction(inner));
  }

  releaseConnection({ inner }: GuardedConnection): Promise<void> {
    return this.driver.releaseConnection(inner);
  }

  destroy(): Promise<void> {
    return this.driver.destroy();
  }
}

class GuardedConnection implements DatabaseConnection {
  constructor(
    readonly inner: DatabaseConnection,
    private readonly guard: Guard,
  ) {}

  async executeQuery<Row>(query: CompiledQuery): Promise<QueryResult<Row>> {
    try {
      return await this.guard(() => this.inner.executeQuery<Row>(query));
    } catch (error) {
      // Kysely must still learn that the database rolled back, or later statements would commit one by one.
      if (error instanceof StoreUnavailable && isAbortedTransactionError(error.cause)) {
        markAsAbortedTransactionErrorOrThrow(error);
      }
      throw error;
    }
  }

  streamQuery(): never {
    throw new Error('read models do not stream: read them a page at a time');
  }
}
