import { Badge, Button, Group, Stack, Text } from '@mantine/core';
import { isOver } from '@skald/client';
import type { Scenario, SimulationSummary } from '@skald/client';
import { useInfiniteQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useAccess } from '../access/credentials';
import { Loading, Mishap } from '../shell/notices';
import { counted, percent } from '../shell/wording';
import classes from './balance.module.css';
import { runsDone } from './simulation-progress';
import { simulationTitle } from './simulation-title';
import { useOutdated } from './staleness';
import { When } from './when';

const PAGE_SIZE = 10;
const [BUSY_MS, IDLE_MS] = [1000, 5000];

interface Props {
  readonly scenarios: readonly Scenario[];
  readonly shownId: string | null;
  readonly onOpen: () => void;
}

export function SimulationList({ scenarios, shownId, onOpen }: Props): ReactNode {
  const { skald, token } = useAccess();
  const list = useInfiniteQuery({
    queryKey: ['simulations', token],
    queryFn: ({ pageParam, signal }) => skald.simulations({ limit: PAGE_SIZE }, { signal }).page(pageParam),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: ({ next }) => next,
    refetchInterval: ({ state }) =>
      state.data?.pages.some(({ items }) => !items.every(isOver)) ? BUSY_MS : IDLE_MS,
  });
  const simulations = list.data?.pages.flatMap(({ items }) => items);

  return (
    <Stack component="section" aria-label="Past simulations" gap="xs">
      <h2 className="eyebrow">Past simulations</h2>
      {list.isPending && <Loading what="the simulations" />}
      <Mishap title="The simulations did not load" error={list.error} onRetry={list.refetch} />
      {simulations?.length === 0 && (
        <Text size="sm" c="dimmed">
          Each one that is run on this server is kept here.
        </Text>
      )}
      {simulations && simulations.length > 0 && (
        <ul className={`panel ${classes.list}`}>
          {simulations.map((simulation) => (
            <li key={simulation.simulationId}>
              <Link
                to={`?simulation=${simulation.simulationId}`}
                className={classes.entry}
                aria-current={simulation.simulationId === shownId || undefined}
                onClick={onOpen}
              >
                <Entry simulation={simulation} title={simulationTitle(simulation, scenarios)} />
              </Link>
            </li>
          ))}
        </ul>
      )}
      {list.hasNextPage && (
        <Button variant="default" loading={list.isFetchingNextPage} onClick={() => void list.fetchNextPage()}>
          Show older simulations
        </Button>
      )}
    </Stack>
  );
}

function standingOf(simulation: SimulationSummary): string {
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
      <Text size="sm">{standingOf(simulation)}</Text>
      <Text size="xs" c="dimmed">
        {[counted(runs, 'run'), subject?.rulebook].filter(Boolean).join(' · ')} · <When time={createdAt} />
      </Text>
    </>
  );
}
