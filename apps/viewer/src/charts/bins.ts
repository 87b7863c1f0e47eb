/** A long tail that is less likely than this would squeeze the rest. */
const NEGLIGIBLE = 0.0005;

export interface Chance {
  readonly amount: number;
  readonly probability: number;
}

export interface Bin {
  readonly from: number;
  readonly to: number;
  readonly probability: number;
}

/** Ascending chances in at most `limit` even bins, from 0 to the greatest amount that is not negligible. */
export function binsOf(chances: readonly Chance[], limit: number): Bin[] {
  const most = chances.findLast(({ probability }) => probability > NEGLIGIBLE)?.amount ?? 0;
  const span = Math.ceil((most + 1) / limit);
  const bins = Array.from({ length: Math.floor(most / span) + 1 }, (_, index) => ({
    from: index * span,
    to: Math.min(most, (index + 1) * span - 1),
    probability: 0,
  }));
  for (const { amount, probability } of chances) {
    const bin = bins[Math.floor(amount / span)];
    if (bin && amount <= most) bin.probability += probability;
  }
  return bins;
}

/** From the chance of exactly 0, 1, 2, … */
export function chancesIn(distribution: readonly number[]): Chance[] {
  return distribution.map((probability, amount) => ({ amount, probability }));
}
