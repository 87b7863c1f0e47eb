/** A stop for content that piles multiplier upon multiplier. */
const MAX_MULTIPLIER = 1000n;
const REPORTED_PRECISION = 1_000_000_000_000n;

interface Multiplied {
  readonly multiplier: number;
}

/** A whole number times a multiplier of at most three decimals, rounded half up. */
export function scale(value: number, multiplier: number): number {
  return Math.floor((value * Math.round(multiplier * 1000) + 500) / 1000);
}

/** max(0, round(base × the factors × (1 − resistance / 100)) − reduction), with no rounding on the way. */
export function damageAmount(
  base: number,
  factors: readonly Multiplied[],
  resistance: number,
  reduction: number,
): number {
  const hundredths = base * (100 - resistance);
  if (factors.length === 0) return Math.max(0, Math.floor((hundredths + 50) / 100) - reduction);
  const [numerator, denominator] = fractionOf(factors);
  const rounded = (BigInt(hundredths) * numerator + 50n * denominator) / (100n * denominator);
  return Math.max(0, Number(rounded) - reduction);
}

export function productOf(factors: readonly Multiplied[]): number {
  if (factors.length === 0) return 1;
  const [numerator, denominator] = fractionOf(factors);
  return Number((numerator * REPORTED_PRECISION) / denominator) / Number(REPORTED_PRECISION);
}

function fractionOf(factors: readonly Multiplied[]): [numerator: bigint, denominator: bigint] {
  let numerator = 1n;
  let denominator = 1n;
  for (const { multiplier } of factors) {
    numerator *= BigInt(Math.round(multiplier * 1000));
    denominator *= 1000n;
  }
  return numerator > MAX_MULTIPLIER * denominator ? [MAX_MULTIPLIER, 1n] : [numerator, denominator];
}
