/** What a count is of, such as `['use', 'ability', 'fire-bolt']`. */
export type CountName = readonly (string | number)[];

/** Whole numbers by the JSON of their names. Any battle's can be added to a total, and taken off again exactly. */
export type Counts = Record<string, number>;

export function addCount(counts: Counts, name: CountName, amount = 1): void {
  const key = JSON.stringify(name);
  if (amount !== 0) counts[key] = (counts[key] ?? 0) + amount;
}

export function addCounts(total: Counts, counts: Readonly<Counts>): void {
  for (const [key, amount] of Object.entries(counts)) total[key] = (total[key] ?? 0) + amount;
}

export function countOf(counts: Readonly<Counts>, ...name: CountName): number {
  return counts[JSON.stringify(name)] ?? 0;
}

/** What follows `measure` in each name that starts with it. */
export function subjectsOf(counts: Readonly<Counts>, measure: string): CountName[] {
  const start = `[${JSON.stringify(measure)},`;
  return Object.keys(counts).flatMap((key) =>
    key.startsWith(start) ? [(JSON.parse(key) as CountName).slice(1)] : [],
  );
}
