import type { Estimate } from '../rules';
import { difference } from './estimates';
import type { SimulationReport } from './report';

export interface Change {
  /** Such as "heroes wins" or "ayla damage dealt". */
  readonly measure: string;
  readonly unit: 'rate' | 'mean';
  readonly before: number;
  readonly after: number;
  readonly difference: Estimate;
  /** The 95% interval of the difference leaves out zero. */
  readonly beyondNoise: boolean;
}

type Measure = readonly [name: string, unit: Change['unit'], estimate: Estimate];

const ZERO: Estimate = { value: 0, low: 0, high: 0 };

/** What changed between two simulations of one encounter. */
export function compareReports(before: SimulationReport, after: SimulationReport): Change[] {
  const changed = new Map(measuresOf(after, before).map(([name, , estimate]) => [name, estimate]));
  return measuresOf(before, after).flatMap(([measure, unit, was]) => {
    const now = changed.get(measure);
    if (!now) return [];
    const gap = difference(was, now);
    return [
      {
        measure,
        unit,
        before: was.value,
        after: now.value,
        difference: gap,
        beyondNoise: gap.low > 0 || gap.high < 0,
      },
    ];
  });
}

/** A count that only the `other` report has is zero in this one. */
function measuresOf(report: SimulationReport, other: SimulationReport): Measure[] {
  const totals = new Map(other.totals.map(({ group, id }) => [`${group} ${id}`, ZERO]));
  for (const { group, id, perRun } of report.totals) totals.set(`${group} ${id}`, perRun);
  return [
    ...report.teams.map(({ teamId, winRate }): Measure => [`${teamId} wins`, 'rate', winRate]),
    ['draws', 'rate', report.drawRate],
    ['rounds', 'mean', report.rounds.mean],
    ...report.combatants.flatMap(({ id, survivalRate, damageDealt, damageTaken }): Measure[] => [
      [`${id} survives`, 'rate', survivalRate],
      [`${id} damage dealt`, 'mean', damageDealt],
      [`${id} damage taken`, 'mean', damageTaken],
    ]),
    ...[...totals].map(([name, perRun]): Measure => [name, 'mean', perRun]),
  ];
}
