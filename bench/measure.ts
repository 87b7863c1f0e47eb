import { createHash } from 'node:crypto';

export interface Row {
  measure: string;
  value: string;
  against?: string;
  ratio?: number;
  /** The ratio to reach, or to stay within. */
  target?: { atLeast: number } | { atMost: number };
  checksum?: string;
}

export interface Sample {
  value: number;
  /** What the work came to. It must be the same in every repeat, so that a quicker wrong answer cannot win. */
  outcome: unknown;
}

const REPEATS = 5;

export function quantile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))];
}

function checksum(outcome: unknown): string {
  return createHash('sha256').update(JSON.stringify(outcome)).digest('hex').slice(0, 8);
}

/** Runs the contenders in turn, once to warm up and then `repeats` times, and gives each one's median. */
export async function interleave<Name extends string>(
  contenders: Record<Name, () => Sample | Promise<Sample>>,
  repeats = REPEATS,
): Promise<Record<Name, { value: number; checksum: string }>> {
  const runs = Object.entries<() => Sample | Promise<Sample>>(contenders).map(([name, run]) => ({
    name,
    run,
    samples: [] as Sample[],
  }));
  for (let repeat = 0; repeat <= repeats; repeat++) {
    for (const { run, samples } of runs) samples.push(await run());
  }
  const results = runs.map(({ name, samples }) => {
    const checksums = new Set(samples.map(({ outcome }) => checksum(outcome)));
    if (checksums.size > 1) throw new Error(`${name} came to different outcomes in different repeats`);
    return [
      name,
      {
        value: quantile(
          samples.slice(1).map(({ value }) => value),
          0.5,
        ),
        checksum: [...checksums][0],
      },
    ];
  });
  return Object.fromEntries(results);
}

/** Times `work`, which says how many things it did, and gives their number a second. */
export async function rateOf(
  work: () => { count: number; outcome: unknown } | Promise<{ count: number; outcome: unknown }>,
): Promise<Sample> {
  const began = performance.now();
  const { count, outcome } = await work();
  return { value: (count * 1000) / (performance.now() - began), outcome };
}

export async function millisecondsOf(work: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

export const perSecond = (rate: number) => `${Math.round(rate).toLocaleString('en')}/s`;
export const milliseconds = (time: number) => `${time.toFixed(time < 10 ? 2 : 0)} ms`;

export const p50AndP99 = (times: readonly number[]) =>
  `${milliseconds(quantile(times, 0.5))}, ${milliseconds(quantile(times, 0.99))}`;

type Result = { value: number; checksum?: string };

export function faster(measure: string, ours: Result, peer: string, theirs: Result, atLeast?: number): Row {
  const against = `${peer}: ${perSecond(theirs.value)}`;
  return {
    measure,
    value: perSecond(ours.value),
    against,
    ratio: ours.value / theirs.value,
    target: atLeast === undefined ? undefined : { atLeast },
    checksum: ours.checksum,
  };
}

export function asQuick(
  measure: string,
  large: number,
  smallName: string,
  small: number,
  atMost: number,
): Row {
  return {
    measure,
    value: milliseconds(large),
    against: `${smallName}: ${milliseconds(small)}`,
    ratio: large / small,
    target: { atMost },
  };
}
