import { setMaxListeners } from 'node:events';

interface Run<Result> {
  readonly result: Promise<Result>;
  readonly stop: AbortController;
  waiting: number;
}

/** Does a piece of work once for all who want it at the same time, and stops it when the last of them has left. */
export class SharedWork<Result> {
  private readonly runs = new Map<string, Run<Result>>();

  /** `work` is called at once, or not at all. */
  join(
    key: string,
    signal: AbortSignal | undefined,
    work: (signal: AbortSignal) => Promise<Result>,
  ): Promise<Result> {
    signal?.throwIfAborted();
    const run = this.runs.get(key) ?? this.start(key, work);
    const leave = (): void => {
      if (--run.waiting > 0) return;
      this.runs.delete(key);
      run.stop.abort(signal?.reason);
    };
    run.waiting += 1;
    signal?.addEventListener('abort', leave);
    return run.result.finally(() => {
      signal?.removeEventListener('abort', leave);
      if (this.runs.get(key) === run) this.runs.delete(key);
    });
  }

  private start(key: string, work: (signal: AbortSignal) => Promise<Result>): Run<Result> {
    const stop = new AbortController();
    setMaxListeners(0, stop.signal);
    const run = { result: work(stop.signal), stop, waiting: 0 };
    this.runs.set(key, run);
    return run;
  }
}
