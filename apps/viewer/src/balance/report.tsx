import { BarChart } from '@mantine/charts';
import { SimpleGrid, Text } from '@mantine/core';
import type { Simulation, SimulationReport } from '@skald/client';
import { numberNamesakes } from '@skald/engine/rules';
import type { ReactNode } from 'react';
import { Bars } from '../charts/bars';
import type { Bar } from '../charts/bars';
import { GapList, GAPS_TITLE } from '../gaps/gap-list';
import { Card } from '../shell/card';
import { counted, figure, percent, spelledOut } from '../shell/wording';
import { ExampleRuns } from './example-runs';

function BarCard({ title, bars, full }: Readonly<{ title: string; bars: Bar[]; full?: number }>): ReactNode {
  // A game may have no combatants.
  if (bars.length === 0) return null;
  return (
    <Card title={title}>
      <Bars label={title} bars={bars} full={full} />
    </Card>
  );
}

/** With the lengths that no run had, so that the axis is even. */
function everyLength(distribution: SimulationReport['rounds']['distribution']): typeof distribution {
  const runsOf = new Map(distribution.map(({ rounds, runs }) => [rounds, runs]));
  const [shortest, longest] = [Math.min(...runsOf.keys()), Math.max(...runsOf.keys())];
  return Array.from({ length: longest - shortest + 1 }, (_, index) => shortest + index).map((rounds) => ({
    rounds,
    runs: runsOf.get(rounds) ?? 0,
  }));
}

/** By the names that the board and the log give them. A report from before it had those is numbered here. */
export function combatantsOf({ combatants }: SimulationReport): SimulationReport['combatants'] {
  return numberNamesakes(combatants.map((one) => ({ ...one, name: one.label ?? one.name })));
}

export function WinRates({
  label,
  report,
}: Readonly<{ label: string; report: SimulationReport }>): ReactNode {
  const outcomes = [
    ...report.teams.map(({ teamId, winRate }, team) => ({ label: teamId, team, value: winRate })),
    { label: 'Draw', value: report.drawRate },
  ];
  return (
    <Bars
      label={label}
      full={1}
      bars={outcomes.map((bar) => ({
        ...bar,
        text: `${percent(bar.value.value, 1)} (${figure(bar.value.low * 100, 1)}–${figure(bar.value.high * 100, 1)})`,
      }))}
    />
  );
}

interface Props {
  readonly simulation: Simulation;
  readonly report: SimulationReport;
  readonly title: string;
}

export function Report({ simulation, report, title }: Props): ReactNode {
  const { teams, rounds, totals, gaps = [] } = report;
  const named = combatantsOf(report);
  const combatants = named
    .map((combatant) => ({
      ...combatant,
      name:
        combatant.runs < report.runs
          ? `${combatant.name} (${counted(combatant.runs, 'run')})`
          : combatant.name,
      team: teams.findIndex(({ teamId }) => teamId === combatant.teamId),
    }))
    .sort((a, b) => a.team - b.team);
  const meansOf = (field: 'damageDealt' | 'damageTaken'): Bar[] =>
    combatants.map(({ name, team, [field]: value }) => ({
      label: name,
      team,
      value,
      text: figure(value.value, 1),
    }));

  return (
    <>
      <Card title="Who wins">
        <WinRates label="Who wins" report={report} />
        <Text size="xs" c="dimmed">
          Brackets and whiskers are 95% intervals. Bots play every side, and people may play better or worse.
          {teams.reduce((sum, { wins }) => sum + wins, report.draws) > report.runs &&
            ' Allies win together, so the rates add up to more than 100%.'}
        </Text>
      </Card>
      <Card title="Watch a run">
        <ExampleRuns simulation={simulation} report={report} title={title} />
      </Card>
      {gaps.length > 0 && (
        <Card title={GAPS_TITLE}>
          <GapList
            gaps={gaps}
            unitOf={({ unitId, unit }) => named.find(({ id }) => id === unitId)?.name ?? unit}
          />
        </Card>
      )}
      <SimpleGrid cols={{ base: 1, sm: 2 }}>
        <Card title={`Rounds, ${figure(rounds.mean.value, 1)} on average`}>
          <BarChart
            h={180}
            data={everyLength(rounds.distribution)}
            dataKey="rounds"
            series={[{ name: 'runs', label: 'Runs', color: 'gold.5' }]}
            yAxisProps={{ width: 48, allowDecimals: false }}
            maxBarWidth={48}
          />
        </Card>
        <BarCard
          title="Survival"
          full={1}
          bars={combatants.map(({ name, team, survivalRate: value }) => ({
            label: name,
            team,
            value,
            text: percent(value.value),
          }))}
        />
        <BarCard title="Damage dealt in a run" bars={meansOf('damageDealt')} />
        <BarCard title="Damage taken in a run" bars={meansOf('damageTaken')} />
        {[...new Set(totals.map(({ group }) => group))].map((group) => (
          <BarCard
            key={group}
            title={`${spelledOut(group)} in a run`}
            bars={totals
              .filter((total) => total.group === group)
              .map(({ id, perRun: value }) => ({
                label: spelledOut(id),
                value,
                text: figure(value.value, 2),
              }))}
          />
        ))}
      </SimpleGrid>
    </>
  );
}
