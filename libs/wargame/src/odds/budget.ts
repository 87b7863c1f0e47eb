class Overspent extends Error {}

/** Bounds a computation by its count of multiplications, not by a clock, so that every machine stops alike. */
export class Budget {
  private constructor(private left: number) {}

  /** The result, or nothing if it would cost more than `work`. */
  static within<Result>(work: number, compute: (budget: Budget) => Result): Result | undefined {
    try {
      return compute(new Budget(work));
    } catch (error) {
      if (error instanceof Overspent) return undefined;
      throw error;
    }
  }

  /** Call it before doing the work. */
  spend(work: number): void {
    this.left -= work;
    if (this.left < 0) throw new Overspent();
  }
}
