import { fairCountsOf } from './fair-counts';

/** The chance of each count, by adding one roll at a time. */
function chancesOf(rolls: number, chance: number): number[] {
  let chances = [1];
  for (let roll = 0; roll < rolls; roll++) {
    chances = [...chances, 0].map((same, count, all) => same * (1 - chance) + (all[count - 1] ?? 0) * chance);
  }
  return chances;
}
const sum = (chances: number[]) => chances.reduce((a, b) => a + b, 0);

it.each([
  [2, 0],
  [2, 1],
  [2, 100],
  [6, 7],
  [20, 3],
  [20, 100],
  [20, 1500],
])(
  "gives the narrowest range that leaves 2.5%% of a d%d's counts on each side, in %d rolls",
  (sides, count) => {
    const [{ low, high }] = fairCountsOf({ sides, count });
    const chances = chancesOf(count, 1 / sides);
    const tails = [
      chances.slice(0, low),
      chances.slice(high + 1),
      chances.slice(0, low + 1),
      chances.slice(high),
    ];
    expect(tails.map((tail) => sum(tail) > 0.025)).toEqual([false, false, true, true]);
  },
);

it('agrees with the normal curve for a billion rolls', () => {
  const [{ expected, low, high }] = fairCountsOf({ sides: 20, count: 1e9 });
  const error = Math.sqrt(1e9 * 0.05 * 0.95);
  expect((high - expected) / error).toBeCloseTo(1.96, 2);
  expect((expected - low) / error).toBeCloseTo(1.96, 2);
});

it('expects more of the wider ranges of a large die', () => {
  const ranges = fairCountsOf({ sides: 150, count: 1500 });
  expect([ranges.length, ranges.at(-1)?.last]).toEqual([100, 150]);
  expect(ranges.slice(0, 2)).toMatchObject([
    { first: 1, last: 2, expected: 20 },
    { first: 3, last: 3, expected: 10 },
  ]);
});
