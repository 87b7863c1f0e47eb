import { Badge, Group, Stack, Text } from '@mantine/core';
import type { Scenario, Simulation, SimulationSummary } from '@skald/client';
import { useEffect } from 'react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import lists from '../lists/lists.module.css';
import { Results, ShowOlder } from '../lists/results';
import { Time } from '../lists/time';
import { usePagedList } from '../lists/use-paged-list';
import { counted, percent } from '../shell/wording';
import classes from './balance.module.css';
import { runsDone } from './simulation-progress';
import { simulationTitle } from './simulation-title';
import { useOutdated } from './staleness';

interface Props {
  readonly scenarios: readonly Scenario[];
  readonly shown: Simulation | undefined;
  readonly onOpen: () => void;
}

export function SimulationList({ scenarios, shown, onOpen }: Props): ReactNode {
  const list = usePagedList('simulations', {}, (skald, page, signal) => skald.simulations(page, { signal }));
  const { refetch } = list;
  // The one on show is followed more closely than the list, which should not lag behind it.
  useEffect(() => {
    if (shown?.status) void refetch();
  }, [shown?.simulationId, shown?.status, refetch]);

  return (
    <Stack component="section" aria-label="Past simulations" gap="xs">
      <h2 className="eyebrow">Past simulations</h2>
      <Results what="the simulations" query={list}>
        {(simulations) =>
          simulations.length === 0 ? (
            <Text size="sm" c="dimmed">
              Each one that is run on this server is kept here.
            </Text>
          ) : (
            <ul className={`panel ${lists.list}`}>
              {simulations.map((simulation) => (
                <li key={simulation.simulationId}>
                  <Link
                    to={`?simulation=${simulation.simulationId}`}
                    className={classes.entry}
                    aria-current={simulation.simulationId === shown?.simulationId || undefined}
                    onClick={onOpen}
                  >
                    <Entry simulation={simulation} title={simulationTitle(simulation, scenarios)} />
                  </Link>
                </li>
              ))}
            </ul>
          )
        }
      </Results>
      <ShowOlder what="simulations" list={list} />
    </Stack>
  );
}

function statusOf(simulation: SimulationSummary): string {
  const { status, report } = simulation;
  if (report) {
    return report.teams.map(({ teamId, winRate }) => `${teamId} ${percent(winRate.value)}`).join(' · ');
  }
  if (status === 'queued') return 'Queued';
  const verb = status === 'running' ? 'Running:' : status === 'failed' ? 'Failed after' : 'Cancelled after';
  return `${verb} ${runsDone(simulation)}`;
}

function Entry({ simulation, title }: Readonly<{ simulation: SimulationSummary; title: string }>): ReactNode {
  const { subject, runs, createdAt } = simulation;
  const outdated = useOutdated(subject);
  return (
    <>
      <Group justify="space-between" gap="xs" wrap="nowrap">
        <Text size="sm" fw={600} truncate>
          {title}
        </Text>
        {outdated.length > 0 && (
          <Badge color="gold" flex="none" title={outdated.join(' ')}>
            Stale
          </Badge>
        )}
      </Group>
      <Text size="sm">{statusOf(simulation)}</Text>
      <Text size="xs" c="dimmed">
        {[counted(runs, 'run'), subject?.rulebook].filter(Boolean).join(' · ')} · <Time at={createdAt} />
      </Text>
    </>
  );
}
