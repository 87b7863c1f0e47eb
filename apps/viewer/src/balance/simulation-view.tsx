import { Button, Group, Progress, Stack, Text, Title } from '@mantine/core';
import { isOver } from '@skald/client';
import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useAccess } from '../access/credentials';
import { Empty, Loading, Mishap } from '../shell/notices';
import { counted, figure } from '../shell/wording';
import { Report } from './report';
import { trialOf } from './trial';

const POLL_MS = 250;

export function SimulationView({ id }: { readonly id: string }): ReactNode {
  const { skald, token } = useAccess();
  const simulation = useQuery({
    queryKey: ['simulation', token, id],
    queryFn: ({ signal }) => skald.simulation(id).get({ signal }),
    refetchInterval: ({ state }) =>
      !state.error && state.data !== undefined && !isOver(state.data) && POLL_MS,
  });
  const cancelling = useMutation({ mutationFn: () => skald.simulation(id).cancel() });
  if (simulation.isPending) return <Loading what="the simulation" />;
  if (simulation.isError) {
    return (
      <Mishap title="The simulation did not load" error={simulation.error} onRetry={simulation.refetch} />
    );
  }

  const { status, runs, completedRuns, seed, report, error } = simulation.data;
  const trial = trialOf(id);
  const done = `${figure(completedRuns)} of ${counted(runs, 'run')}`;
  return (
    <Stack>
      <Group justify="space-between" align="baseline" gap={4}>
        <Title order={2} size="h3">
          {trial?.title ?? 'Simulation'}
        </Title>
        <Text size="sm" c="dimmed">
          {counted(runs, 'run')} · seed {seed}
        </Text>
      </Group>
      {!isOver(simulation.data) && (
        <Stack className="panel" p="md" gap="sm">
          <Progress value={(completedRuns / runs) * 100} size="lg" aria-label="Runs completed" />
          <Group justify="space-between">
            <Text size="sm" className="figure">
              {status === 'queued' ? 'Waiting for its turn…' : done}
            </Text>
            <Button
              size="xs"
              variant="default"
              loading={cancelling.isPending}
              onClick={() => cancelling.mutate()}
            >
              Cancel
            </Button>
          </Group>
          <Mishap title="It was not cancelled" error={cancelling.error} />
        </Stack>
      )}
      {status === 'cancelled' && <Empty title="Cancelled">It was stopped after {done}.</Empty>}
      <Mishap title="The simulation failed" error={error} />
      {report && <Report report={report} trial={trial} />}
    </Stack>
  );
}
