/** The faces of a larger die are counted in this many ranges. */
export const MAX_FACES = 100;

const EACH_TAIL = 0.025;
/** Beside the likeliest count, one that is this much rarer changes no interval. */
const NEGLIGIBLE = 1e-12;

export interface FaceRange {
  readonly first: number;
  readonly last: number;
}

export interface FairCount extends FaceRange {
  readonly expected: number;
  /** A fair die's count is from `low` to `high` at least 95% of the time. */
  readonly low: number;
  readonly high: number;
}

/** The faces that each entry of a die's report stands for. */
export function faceRangesOf(sides: number): FaceRange[] {
  const ranges = Math.min(sides, MAX_FACES);
  const facesBefore = (range: number): number => Math.ceil((range * sides) / ranges);
  return Array.from({ length: ranges }, (_, range) => ({
    first: facesBefore(range) + 1,
    last: facesBefore(range + 1),
  }));
}

/** What a fair die would give for each of a report's `faces`, in `count` rolls. */
export function fairCountsOf({
  sides,
  count,
}: {
  readonly sides: number;
  readonly count: number;
}): FairCount[] {
  const intervals = new Map<number, { low: number; high: number }>();
  return faceRangesOf(sides).map((range) => {
    const width = range.last - range.first + 1;
    const interval = intervals.get(width) ?? binomialInterval(count, width / sides);
    intervals.set(width, interval);
    return { ...range, expected: (count * width) / sides, ...interval };
  });
}

/** Exact, since the normal curve is far off for the few rolls that one player has of each face. */
function binomialInterval(trials: number, chance: number): { low: number; high: number } {
  const [mode, odds] = [Math.floor((trials + 1) * chance), chance / (1 - chance)];
  const below = weightsFrom(mode, -1, (count) => count / (trials - count + 1) / odds);
  const above = weightsFrom(mode, 1, (count) => ((trials - count) / (count + 1)) * odds);
  const tail = EACH_TAIL * [...below, ...above].reduce((sum, weight) => sum + weight, 1);
  return { low: mode - stepsWithin(below, tail), high: mode + stepsWithin(above, tail) };
}

/** The chance of each count on one side of the likeliest, as a share of that one's. */
function weightsFrom(mode: number, step: 1 | -1, toNext: (count: number) => number): number[] {
  const weights: number[] = [];
  for (let [count, weight] = [mode, toNext(mode)]; weight > NEGLIGIBLE; weight *= toNext((count += step))) {
    weights.push(weight);
  }
  return weights;
}

/** How many are left when as many of the furthest are cut off as weigh no more than `tail`. */
function stepsWithin(weights: readonly number[], tail: number): number {
  let cut = 0;
  return weights.findLastIndex((weight) => (cut += weight) > tail) + 1;
}
