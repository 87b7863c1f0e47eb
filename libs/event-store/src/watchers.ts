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
