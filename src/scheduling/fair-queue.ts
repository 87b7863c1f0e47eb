/** Whose work it is, and how to tell that nobody wants it any more. */
export interface Claim {
  readonly owner: string;
  readonly signal?: AbortSignal | undefined;
}

/** Runs a few pieces of work at once. Owners take turns, however much each has waiting. */
export class FairQueue {
  /** What waits, by owner, in the order of their turns. */
  private readonly lines = new Map<string, Set<() => void>>();
  private readonly taken = new Map<string, number>();
  private takenInAll = 0;

  constructor(
    private readonly places: number,
    private readonly placesOfOwner = 1,
  ) {}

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

  /** For work that yields as it goes. Its reader may never come back for the rest, so the signal ends it too. */
  async *runStreaming<Piece>(claim: Claim, pieces: AsyncIterable<Piece>): AsyncGenerator<Piece> {
    await this.placeFor(claim);
    let hasPlace = true;
    const leave = (): void => {
      claim.signal?.removeEventListener('abort', leave);
      if (hasPlace) this.giveUpPlace(claim.owner);
      hasPlace = false;
    };
    try {
      claim.signal?.throwIfAborted();
      claim.signal?.addEventListener('abort', leave);
      yield* pieces;
    } finally {
      leave();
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
        this.count(owner, 1);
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
    this.count(owner, -1);
    const line = this.lines.get(owner);
    if (line && this.lines.delete(owner)) this.lines.set(owner, line);
    this.fillPlaces();
  }

  private fillPlaces(): void {
    for (const [owner, [begin]] of this.lines) {
      if (this.takenInAll === this.places) return;
      if (this.taken.get(owner) !== this.placesOfOwner) begin?.();
    }
  }

  private count(owner: string, change: number): void {
    const taken = (this.taken.get(owner) ?? 0) + change;
    if (taken === 0) this.taken.delete(owner);
    else this.taken.set(owner, taken);
    this.takenInAll += change;
  }
}
