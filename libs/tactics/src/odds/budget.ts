/** For all of one request, since it has a thread to itself meanwhile. Assassin's Dance takes under half of it. */
const MAX_EVENTS = 20_000;

export class TooManyOutcomes extends Error {}

/** The work that a request for odds may still do, counted in events played out. */
export class Budget {
  private left = MAX_EVENTS;

  spend(events: number): void {
    this.left -= events;
    if (this.left < 0) throw new TooManyOutcomes();
  }
}
