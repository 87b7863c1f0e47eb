// Only the four operations, which give the same digits in every JavaScript engine; `**` need not.

/** The chance of each number of successes, from 0 to `trials`. */
export function binomial(trials: number, chance: number): number[] {
  const failures = [1];
  for (let i = 0; i < trials; i++) failures.push((failures[i] ?? 0) * (1 - chance));
  let successes = 1;
  return failures.reverse().map((rest, count) => {
    const probability = successes * rest;
    successes *= (chance * (trials - count)) / (count + 1);
    return probability;
  });
}

/** The chance of each number of successes below `limit`, before the last of so many `failures`. */
export function negativeBinomial(failures: number, chance: number, limit: number): number[] {
  let probability = 1;
  for (let i = 0; i < failures; i++) probability *= 1 - chance;
  const chances: number[] = [];
  for (let count = 0; count < limit; count++) {
    chances.push(probability);
    probability *= (chance * (failures + count)) / (count + 1);
  }
  return chances;
}
