import { z } from 'zod';

/** The standard normal quantile for two-sided 95% intervals. */
const Z = 1.959964;

export const estimateSchema = z
  .object({ value: z.number(), low: z.number(), high: z.number() })
  .meta({ id: 'Estimate', description: 'A rate or a mean, with its 95% interval' });
export type Estimate = z.infer<typeof estimateSchema>;

/** Wilson's interval, which stays honest at 0% and 100%. */
export function estimateRate(successes: number, trials: number): Estimate {
  const value = successes / trials;
  const centre = (successes + (Z * Z) / 2) / (trials + Z * Z);
  const half = (Z / (trials + Z * Z)) * Math.sqrt(successes * (1 - value) + (Z * Z) / 4);
  return { value, low: successes === 0 ? 0 : centre - half, high: successes === trials ? 1 : centre + half };
}

/** The sample variance that the estimate of a mean came from. */
export function varianceOf({ value, high }: Estimate, count: number): number {
  return count * ((high - value) / Z) ** 2;
}

/** Most amounts are never negative, so the interval of a mean that is not stops at zero. */
export function estimateMean({ sum, squares }: { sum: bigint; squares: bigint }, count: number): Estimate {
  const value = Number(sum) / count;
  const variance = count > 1 ? Number(squares * BigInt(count) - sum * sum) / (count * (count - 1)) : 0;
  const half = Z * Math.sqrt(variance / count);
  return { value, low: value < 0 ? value - half : Math.max(0, value - half), high: value + half };
}
