import { Button, Group, Progress, Stack, Text } from '@mantine/core';
import { isOver } from '@skald/client';
import type { Simulation, SimulationSummary } from '@skald/client';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useAccess } from '../access/credentials';
import { Empty, Mishap } from '../shell/notices';
import { counted, figure } from '../shell/wording';

export function runsDone({ completedRuns, runs }: Pick<SimulationSummary, 'completedRuns' | 'runs'>): string {
  return `${figure(completedRuns)} of ${counted(runs, 'run')}`;
}

/** How simulations that were started together stand, until they are all done. They are cancelled together too. */
export function SimulationProgress({ of }: { readonly of: readonly Simulation[] }): ReactNode {
  const { skald } = useAccess();
  const unfinished = of.filter((simulation) => !isOver(simulation));
  const cancelling = useMutation({
    // The last first, or it would start when the one before it stopped.
    mutationFn: async () => {
      for (const { simulationId } of unfinished.toReversed()) await skald.simulation(simulationId).cancel();
    },
  });
  const total = (field: 'runs' | 'completedRuns'): number => of.reduce((sum, one) => sum + one[field], 0);
  const [runs, completedRuns] = [total('runs'), total('completedRuns')];
  const done = runsDone({ runs, completedRuns });

  if (unfinished.length === 0) {
    return (
      <>
        {of.some(({ status }) => status === 'cancelled') && (
          <div className="panel">
            <Empty title="Cancelled">It was stopped after {done}.</Empty>
          </div>
        )}
        <Mishap title="The simulation failed" error={of.find(({ error }) => error)?.error} />
      </>
    );
  }
  return (
    <Stack className="panel" p="md" gap="sm">
      <Progress value={(completedRuns / runs) * 100} size="lg" aria-label="Runs completed" />
      <Group justify="space-between">
        <Text size="sm" className="figure">
          {of.every(({ status }) => status === 'queued') ? 'Waiting for its turn…' : done}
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
  );
}
