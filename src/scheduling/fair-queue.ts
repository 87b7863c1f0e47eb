/** Whose work it is, and how to tell that nobody wants it any more. */
export interface Claim {
  readonly owner: string;
  readonly signal?: AbortSignal | undefined;
}

/** Runs a few pieces of work at once. An owner has one place at most, and owners take turns, however much each has waiting. */
export class FairQueue {
  /** What waits, by owner, in the order of their turns. */
  private readonly lines = new Map<string, Set<() => void>>();
  private readonly running = new Set<string>();

  constructor(private readonly places: number) {}

  waitingFor(owner: string): number {
    return this.lines.get(owner)?.size ?? 0;
  }

  /** Work that is still waiting when its signal aborts is never begun. */
  async run<Result>(claim: Claim, work: () => Promise<Result>): Promise<Result> {
    await this.placeFor(claim);
    try {
      return await work();
    } finally {
      this.giveUpPlace(claim.owner);
    }
  }

  private placeFor({ owner, signal }: Claim): Promise<void> {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const line = this.lines.get(owner) ?? new Set();
      const leaveLine = (): void => {
        signal?.removeEventListener('abort', abort);
        if (line.delete(begin) && line.size === 0) this.lines.delete(owner);
      };
      const begin = (): void => {
        leaveLine();
        this.running.add(owner);
        resolve();
      };
      const abort = (): void => {
        leaveLine();
        reject(signal?.reason as Error);
      };
      signal?.addEventListener('abort', abort);
      this.lines.set(owner, line.add(begin));
      this.fillPlaces();
    });
  }

  private giveUpPlace(owner: string): void {
    this.running.delete(owner);
    const line = this.lines.get(owner);
    if (line && this.lines.delete(owner)) this.lines.set(owner, line);
    this.fillPlaces();
  }

  private fillPlaces(): void {
    for (const [owner, [begin]] of this.lines) {
      if (this.running.size === this.places) return;
      if (!this.running.has(owner)) begin?.();
    }
  }
}
