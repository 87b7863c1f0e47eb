import { varianceOf } from '../rules';
import type { Estimate } from '../rules';
import { difference } from './estimates';
import type { SimulationReport } from './report';

/** What a measure is of, for a reader that has its own names for them. */
export type Measured =
  | { readonly kind: 'draws' | 'rounds' }
  | { readonly kind: 'wins' | 'survives' | 'damage dealt' | 'damage taken'; readonly id: string }
  | { readonly kind: 'total'; readonly group: string; readonly id: string };

export interface Change {
  /** Such as "heroes wins" or "ayla damage dealt". */
  readonly measure: string;
  readonly of: Measured;
  readonly unit: 'rate' | 'mean';
  readonly before: number;
  readonly after: number;
  readonly difference: Estimate;
  /** The runs that each figure is of. A summons is not in all. */
  readonly runs: Sides;
  /** For a rate or a count, the runs in which it happened at all. */
  readonly happened?: Sides;
  /** Too few runs are behind it for its interval to be trusted. */
  readonly tooFew: boolean;
  /** The 95% interval of the difference leaves out zero, and there are not too few runs. */
  readonly beyondNoise: boolean;
}

interface Sides {
  readonly before: number;
  readonly after: number;
}

interface Measure {
  readonly of: Measured;
  readonly unit: Change['unit'];
  readonly estimate: Estimate;
  readonly runs: number;
  readonly happened?: number;
}

/** On each side. Newcombe's interval holds for small samples, but that of a mean leans on the central limit theorem. */
const MIN_RUNS = { rate: 10, mean: 30 } as const;
/** However many runs there are, a mean that rests on fewer than this many of them is far from normal. */
const MIN_TELLING_RUNS = 10;

const ZERO: Estimate = { value: 0, low: 0, high: 0 };

/** What changed between two simulations of one encounter. */
export function compareReports(before: SimulationReport, after: SimulationReport): Change[] {
  const changed = new Map(measuresOf(after, before).map((measure) => [nameOf(measure.of), measure]));
  return measuresOf(before, after).flatMap((was) => {
    const now = changed.get(nameOf(was.of));
    return now ? [changeOf(was, now)] : [];
  });
}

function nameOf(of: Measured): string {
  if (of.kind === 'total') return `${of.group} ${of.id}`;
  return 'id' in of ? `${of.id} ${of.kind}` : of.kind;
}

function changeOf(was: Measure, now: Measure): Change {
  const { of, unit } = was;
  const gap = difference(was.estimate, now.estimate);
  const leavesOutZero = gap.low > 0 || gap.high < 0;
  const happened =
    was.happened === undefined || now.happened === undefined
      ? undefined
      : { before: was.happened, after: now.happened };
  const isRare = happened !== undefined && happened.before + happened.after < MIN_TELLING_RUNS;
  const tooFew =
    Math.min(was.runs, now.runs) < MIN_RUNS[unit] ||
    (unit === 'mean' && (isRare || (leavesOutZero && (fewDiffer(was, now) || fewDiffer(now, was)))));
  return {
    measure: nameOf(of),
    of,
    unit,
    before: was.estimate.value,
    after: now.estimate.value,
    difference: gap,
    runs: { before: was.runs, after: now.runs },
    ...(happened && { happened }),
    tooFew,
    beyondNoise: leavesOutZero && !tooFew,
  };
}

/** A mean that never varied has an interval of no width, which four odd runs on the other side are enough to miss. */
function fewDiffer(steady: Measure, { estimate, runs, happened }: Measure): boolean {
  const { value, high } = steady.estimate;
  if (high > value || (value === 0 && happened !== undefined)) return false;
  // The fewest runs with another value that could give this mean and variance, by Cauchy–Schwarz.
  const squared = (estimate.value - value) ** 2;
  const differing = (runs * squared) / (squared + (varianceOf(estimate, runs) * (runs - 1)) / runs);
  return Math.round(differing) < MIN_TELLING_RUNS;
}

/** A count that only the `other` report has is zero in this one. */
function measuresOf(report: SimulationReport, other: SimulationReport): Measure[] {
  const mean = (of: Measured, estimate: Estimate, runs = report.runs): Measure => ({
    of,
    unit: 'mean',
    estimate,
    runs,
  });
  const rate = (of: Measured, estimate: Estimate, runs = report.runs): Measure => ({
    of,
    unit: 'rate',
    estimate,
    runs,
    happened: Math.round(estimate.value * runs),
  });
  const totals = new Map(
    other.totals.map(({ group, id }) => [`${group} ${id}`, { group, id, perRun: ZERO, rate: ZERO }]),
  );
  for (const total of report.totals) totals.set(`${total.group} ${total.id}`, total);
  return [
    ...report.teams.map(({ teamId, winRate }) => rate({ kind: 'wins', id: teamId }, winRate)),
    rate({ kind: 'draws' }, report.drawRate),
    mean({ kind: 'rounds' }, report.rounds.mean),
    ...report.combatants.flatMap(({ id, runs, survivalRate, damageDealt, damageTaken }) => [
      rate({ kind: 'survives', id }, survivalRate, runs),
      mean({ kind: 'damage dealt', id }, damageDealt, runs),
      mean({ kind: 'damage taken', id }, damageTaken, runs),
    ]),
    ...[...totals.values()].map((total) => ({
      ...mean({ kind: 'total', group: total.group, id: total.id }, total.perRun),
      happened: Math.round(total.rate.value * report.runs),
    })),
  ];
}
