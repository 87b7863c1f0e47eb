export const SHADES = 6;

/** The top of the scale is taken from here, so that a few extreme cells do not leave the rest all one shade. */
const TOP_QUANTILE = 0.95;
const ROUND_STEPS = [1, 2, 3, 4, 5, 6, 8, 10];

/** How much each shade spans: a round number, and no finer than the figures are shown. The last shade has no end. */
export function stepFor(values: readonly number[], finest: number): number {
  const ascending = values.filter((value) => value > 0).sort((a, b) => a - b);
  const top = ascending[Math.floor(ascending.length * TOP_QUANTILE)] ?? 0;
  const least = Math.max(top / SHADES, finest);
  const magnitude = 10 ** Math.floor(Math.log10(least));
  return (ROUND_STEPS.find((step) => step * magnitude >= least) ?? 10) * magnitude;
}

/** By the figure as it is shown, so that two cells that read the same look the same. */
export function shadeOf(value: number, step: number, finest: number): number {
  return Math.min(SHADES - 1, Math.floor(Math.round(value / finest) / Math.round(step / finest)));
}
