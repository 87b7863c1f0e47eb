import { plural } from '@skald/engine';
import type { Change, Estimate, SimulationReport } from '@skald/engine';
import { barChart, percent, table } from './charts';
import { describeGaps } from './gaps';

const figure = (value: number): string => value.toFixed(2);
const interval = ({ low, high }: Estimate, show: (value: number) => string): string =>
  `${show(low)} to ${show(high)}`;

export function describeReport(report: SimulationReport): string[] {
  const { runs, seed, teams, drawRate, rounds, combatants, totals, examples, gaps = [] } = report;
  const outcomes = [
    ...teams.map(({ teamId, winRate }) => [`${teamId} wins`, winRate] as const),
    ['draw', drawRate] as const,
  ];
  const winsAreShared = teams.reduce((sum, { wins }) => sum + wins, report.draws) > runs;
  const fighters = combatants.map(
    ({ id, label = id, teamId, runs: present, survivalRate, damageDealt, damageTaken, kills }) => [
      id,
      teamId,
      String(present),
      percent(survivalRate.value),
      ...[damageDealt, damageTaken, kills].map(({ value }) => figure(value)),
      label,
    ],
  );
  const counts = totals.map(({ group, id, perRun, rate }) => [
    `${group} ${id}`,
    figure(perRun.value),
    percent(rate.value),
  ]);
  return [
    `${plural(runs, 'run')} with seed ${seed}`,
    '',
    ...table([
      ['Outcome', 'rate', '95% interval'],
      ...outcomes.map(([name, rate]) => [name, percent(rate.value), interval(rate, percent)]),
    ]),
    ...(winsAreShared ? ['  Allies win together, so the rates add up to more than 100%.'] : []),
    '',
    `  Rounds: ${figure(rounds.mean.value)} on average`,
    ...barChart(rounds.distribution.map((bin) => [bin.rounds, bin.runs / runs])),
    ...(fighters.length > 0
      ? [
          '',
          ...table([
            ['Combatant', 'team', 'runs', 'survives', 'deals', 'takes', 'kills', 'name'],
            ...fighters,
          ]),
        ]
      : []),
    ...(counts.length > 0 ? ['', ...table([['Count', 'a run', 'of runs'], ...counts])] : []),
    '',
    ...table([
      [`For ${examples.teamId}`, 'seed', 'winner', 'rounds'],
      ...(['typical', 'best', 'worst'] as const).map((kind) => {
        const run = examples[kind];
        return [
          `${kind === 'typical' ? 'a' : 'the'} ${kind} run`,
          run.seed,
          run.winners?.join(' and ') ?? run.winner ?? 'none',
          String(run.rounds),
        ];
      }),
    ]),
    ...(gaps.length > 0 ? ['', ...describeGaps(gaps)] : []),
  ];
}

export function describeChanges(changes: readonly Change[], { runs, seed }: SimulationReport): string[] {
  const rows = changes.map((change) => {
    const { measure, unit, before, after, difference, beyondNoise, tooFew } = change;
    const show = unit === 'rate' ? percent : figure;
    const signed = (value: number): string => (value > 0 ? '+' : '') + show(value);
    return [
      measure,
      show(before),
      show(after),
      signed(difference.value),
      hasInterval(change) ? interval(difference, signed) : '',
      runsBehind(change, 'before'),
      runsBehind(change, 'after'),
      tooFew ? 'too few runs' : beyondNoise ? 'beyond noise' : '',
    ];
  });
  const beyond = changes.filter(({ beyondNoise }) => beyondNoise).length;
  const unjudged = changes.filter(({ tooFew }) => tooFew).length;
  return [
    `${plural(runs, 'run')} of each, with seed ${seed}`,
    '',
    ...table([
      ['Measure', 'before', 'after', 'change', '95% interval', 'runs before', 'runs after'],
      ...rows,
    ]),
    '',
    `${beyond} of ${changes.length} changes are beyond noise. Chance alone marks up to 1 in 20.`,
    ...(unjudged > 0 ? [`${plural(unjudged, 'change has', 'changes have')} too few runs to judge by.`] : []),
  ];
}

/** One run says nothing of how a mean varies, and an interval of no width would read as certainty. */
function hasInterval({ unit, runs }: Change): boolean {
  return unit === 'rate' || Math.min(runs.before, runs.after) > 1;
}

/** `12 of 200` for what happened in only some of them. */
function runsBehind({ runs, happened }: Change, side: 'before' | 'after'): string {
  return happened ? `${happened[side]} of ${runs[side]}` : String(runs[side]);
}
