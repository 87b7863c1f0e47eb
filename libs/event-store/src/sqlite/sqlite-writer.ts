import { Worker } from 'node:worker_threads';
import { messageOf } from '../error-code';
import { StoreUnavailable } from '../errors';
import type { SqliteWrites } from './sqlite-writes';

export interface Write {
  readonly name: keyof SqliteWrites;
  readonly argument: unknown;
}

export interface Outcome {
  readonly result?: unknown;
  readonly failure?: { readonly code: string; readonly message: string };
}

/**
 * Makes `SqliteWrites` on a thread and a connection of their own, which start with the first. Inserting and flushing
 * were a quarter of a command's time, in which the main thread could do nothing else.
 */
export class SqliteWriter {
  private thread: Worker | undefined;
  /** The thread answers in the order that it was asked. */
  private readonly waiting: { resolve(outcome: Outcome): void; reject(error: Error): void }[] = [];

  constructor(private readonly path: string) {}

  async run<Name extends keyof SqliteWrites>(
    name: Name,
    argument: Parameters<SqliteWrites[Name]>[0],
  ): Promise<ReturnType<SqliteWrites[Name]>> {
    const thread = (this.thread ??= this.start());
    thread.ref();
    thread.postMessage({ name, argument } satisfies Write);
    const { result, failure } = await new Promise<Outcome>((resolve, reject) => {
      this.waiting.push({ resolve, reject });
    });
    if (failure) throw Object.assign(new Error(failure.message), failure);
    return result as ReturnType<SqliteWrites[Name]>;
  }

  /** After the writes that were asked for. */
  async close(): Promise<void> {
    const { thread } = this;
    if (!thread) return;
    thread.postMessage('close');
    await new Promise((resolve) => thread.removeListener('message', this.rest).once('exit', resolve).ref());
  }

  private start(): Worker {
    let cause: unknown = 'the store is closed';
    return new Worker(require.resolve('./writer-thread'), { workerData: this.path })
      .on('message', (outcome: Outcome) => this.waiting.shift()?.resolve(outcome))
      .on('message', this.rest)
      .on('error', (error) => (cause = error))
      .on('exit', () => {
        this.thread = undefined;
        const error = new StoreUnavailable(`${this.path} is unavailable: ${messageOf(cause)}`, { cause });
        for (const write of this.waiting.splice(0)) write.reject(error);
      });
  }

  /** An open store keeps no process from ending. */
  private readonly rest = (): void => {
    if (this.waiting.length === 0) this.thread?.unref();
  };
}
