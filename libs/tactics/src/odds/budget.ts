/** Each is for all of one request, since it has a thread to itself meanwhile. Assassin's Dance takes under half of the first. */
export const EVENTS_TO_COUNT = 20_000;
export const EVENTS_TO_SAMPLE = 60_000;

export class TooManyOutcomes extends Error {}

/** The work that a request for odds may still do, counted in events played out. */
export class Budget {
  constructor(private left: number) {}

  spend(events: number): void {
    this.left -= events;
    if (this.left < 0) throw new TooManyOutcomes();
  }
}

/** Undefined when the work runs out of its budget. */
export function withinBudget<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof TooManyOutcomes) return undefined;
    throw error;
  }
}
