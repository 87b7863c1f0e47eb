import { z } from 'zod';

export const distributionSchema = z
  .object({
    mean: z.number(),
    distribution: z.array(z.number()).describe('The chance of exactly 0, 1, 2, …'),
  })
  .meta({ id: 'WargameDistribution' });
export type Distribution = z.infer<typeof distributionSchema>;

export function distributionOf<Case extends { readonly chance: number }>(
  cases: readonly Case[],
  measure: (of: Case) => number,
): Distribution {
  const distribution: number[] = [];
  for (const each of cases) {
    const count = measure(each);
    while (distribution.length <= count) distribution.push(0);
    distribution[count] = (distribution[count] ?? 0) + each.chance;
  }
  return { mean: distribution.reduce((mean, chance, count) => mean + chance * count, 0), distribution };
}

/** Rounding can take a sum a hair over 1. */
export function chanceOf(cases: readonly { readonly chance: number }[]): number {
  return Math.min(
    1,
    cases.reduce((total, { chance }) => total + chance, 0),
  );
}
