class Overspent extends Error {}

/** Bounds a computation by its count of multiplications, not by a clock, so that every machine stops alike. */
export class Budget {
  private constructor(private left: number) {}

  /** The result, or nothing if it would cost more than `work`. A `payer` is charged afterwards with what it did cost. */
  static within<Result>(
    work: number,
    compute: (budget: Budget) => Result,
    payer?: Budget,
  ): Result | undefined {
    const budget = new Budget(work);
    let result: Result | undefined;
    try {
      result = compute(budget);
    } catch (error) {
      if (!(error instanceof Overspent)) throw error;
    }
    payer?.spend(work - Math.max(0, budget.left));
    return result;
  }

  allow(work: number): void {
    this.left += work;
  }

  /** Call it before doing the work. */
  spend(work: number): void {
    this.left -= work;
    if (this.left < 0) throw new Overspent();
  }
}
