import { causeOf } from '@skald/event-store';

/** A check that runs once at a time, however many callers ask, and whose result may be kept for a while. */
export class SharedCheck {
  /** Why the last run failed, if it did. */
  cause: string | undefined;

  private running: Promise<void> | undefined;
  private keptUntil = 0;

  constructor(
    private readonly check: () => unknown,
    private readonly keepMs: number,
    /** Told of a failure, but not again while it lasts. */
    private readonly onFailure: (error: unknown) => void,
  ) {}

  async refresh(): Promise<void> {
    if (performance.now() < this.keptUntil) return;
    await (this.running ??= this.run().finally(() => (this.running = undefined)));
  }

  private async run(): Promise<void> {
    try {
      await this.check();
      this.cause = undefined;
    } catch (error) {
      const cause = causeOf(error);
      if (cause !== this.cause) this.onFailure(error);
      this.cause = cause;
    }
    this.keptUntil = performance.now() + this.keepMs;
  }
}
