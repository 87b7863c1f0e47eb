// The libraries that have these functions either lose the far tail, which is the part that matters here, or bring two
// hundred packages.

const MAX_TERMS = 10_000;
const CLOSE_ENOUGH = 1e-15;

/** The chance that a chi-square variable is at least `statistic`. */
export function chiSquareTail(statistic: number, degreesOfFreedom: number): number {
  if (statistic <= 0) return 1;
  const [shape, x] = [degreesOfFreedom / 2, statistic / 2];
  const scale = Math.exp(shape * Math.log(x) - x - logGammaOfHalf(degreesOfFreedom));
  return x < shape + 1 ? 1 - scale * lowerSeries(shape, x) : scale * upperFraction(shape, x);
}

/** The chance that a standard normal variable is at least this far from zero, on either side. */
export function normalTails(z: number): number {
  return chiSquareTail(z * z, 1);
}

/** The chance that the least of so many independent chances is at most this. */
export function ofLeast(least: number, count: number): number {
  return -Math.expm1(count * Math.log1p(-least));
}

/** ln Γ(n / 2), for a whole number n. */
function logGammaOfHalf(n: number): number {
  let log = n % 2 === 0 ? 0 : Math.log(Math.PI) / 2;
  for (let factor = n / 2 - 1; factor > 0; factor--) log += Math.log(factor);
  return log;
}

function lowerSeries(shape: number, x: number): number {
  let [term, sum] = [1 / shape, 1 / shape];
  for (let n = 1; n < MAX_TERMS && term > sum * CLOSE_ENOUGH; n++) sum += term *= x / (shape + n);
  return sum;
}

/** Legendre's continued fraction, summed from a depth at which it has settled. */
function upperFraction(shape: number, x: number): number {
  let tail = 0;
  for (let n = 200; n > 0; n--) tail = (n * (shape - n)) / (x + 2 * n + 1 - shape + tail);
  return 1 / (x + 1 - shape + tail);
}
