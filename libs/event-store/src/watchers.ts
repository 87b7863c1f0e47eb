/** Starts looking out for commits, and returns the function that stops it. */
export type Lookout = (wake: () => void) => () => void;

/** The listeners of one store. Its lookout runs only while there are some. */
export class Watchers {
  private readonly watching = new Set<{ readonly listener: () => void }>();
  private stopLookout: (() => void) | undefined;
  private closed = false;

  constructor(private readonly lookout: Lookout) {}

  add(listener: () => void): () => void {
    const watcher = { listener };
    if (!this.closed) {
      this.watching.add(watcher);
      this.stopLookout ??= this.lookout(() => this.wake());
    }
    return () => {
      this.watching.delete(watcher);
      if (this.watching.size === 0) this.rest();
    };
  }

  wake(): void {
    for (const watcher of this.watching) {
      // Off the caller's stack, so that a listener that throws cannot fail a commit.
      queueMicrotask(() => {
        if (this.watching.has(watcher)) watcher.listener();
      });
    }
  }

  close(): void {
    this.closed = true;
    this.watching.clear();
    this.rest();
  }

  private rest(): void {
    this.stopLookout?.();
    this.stopLookout = undefined;
  }
}

export const POLL_INTERVAL_MS = 1000;

/**
 * A lookout over a connection that can fail. At every interval it wakes the listeners, in case a notice was lost,
 * and calls `listen`, which renews the connection if need be. Returns the function that stops it.
 */
export function listenAndPoll(listen: () => void | Promise<void>, wake: () => void): () => void {
  let attempt: Promise<void> | undefined;
  const renew = (): void => {
    attempt ??= new Promise<void>((resolve) => resolve(listen()))
      // The woken listeners meet the same failure when they read, and report it.
      .catch(() => undefined)
      .finally(() => (attempt = undefined));
  };
  renew();
  const timer = setInterval(() => {
    renew();
    wake();
  }, POLL_INTERVAL_MS);
  return () => clearInterval(timer);
}
