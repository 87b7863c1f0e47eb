import { Button, SimpleGrid, Stack, Text } from '@mantine/core';
import type { SimulatedRun, SimulationReport } from '@skald/client';
import { IconPlayerPlayFilled } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { keepForLinks, useAccess } from '../access/credentials';
import { Mishap } from '../shell/notices';
import { outcomeOf } from '../shell/wording';
import type { Trial } from './trial';

/** A run is kept only as its seed. To be watched, it is played again as a practice battle. */
export function ExampleRuns({
  report,
  trial,
}: Readonly<{ report: SimulationReport; trial: Trial | undefined }>): ReactNode {
  const { skald } = useAccess();
  const navigate = useNavigate();
  const opening = useMutation({
    mutationFn: async ({ title, encounter, run }: Trial & { run: SimulatedRun }) => {
      const { contentHash, rulesVersion } = report;
      const created = await skald.createBattle({
        ...encounter,
        // The rulebook's content may have changed since the simulation.
        rulebook: undefined,
        contentHash,
        rulesVersion,
        seed: run.seed,
        metadata: { title },
      });
      keepForLinks(created.battleId, created.spectatorToken);
      await skald.battle(created).playOut();
      return created.battleId;
    },
  });
  const { teamId, typical, best, worst } = report.examples;
  const runs = [
    ['A typical run', typical],
    [`The best for ${teamId}`, best],
    [`The worst for ${teamId}`, worst],
  ] as const;

  return (
    <Stack gap="xs">
      <SimpleGrid cols={{ base: 1, xs: 3 }} spacing="xs" verticalSpacing="xs">
        {runs.map(([label, run]) => (
          <Stack key={label} gap={4}>
            <Button
              variant={run === typical ? 'filled' : 'default'}
              leftSection={<IconPlayerPlayFilled size={14} />}
              disabled={!trial || opening.isPending}
              loading={opening.isPending && opening.variables.run === run}
              onClick={() =>
                trial &&
                opening.mutate(
                  { ...trial, run },
                  { onSuccess: (id) => void navigate(`/battles/${id}?version=1`, { state: 'play' }) },
                )
              }
            >
              {label}
            </Button>
            <Text size="xs" c="dimmed" ta="center">
              {outcomeOf(run)} in round {run.rounds}
            </Text>
          </Stack>
        ))}
      </SimpleGrid>
      {!trial && (
        <Text size="xs" c="dimmed">
          Runs open only in the tab that started the simulation. Start it here with the seed {report.seed} to
          see them.
        </Text>
      )}
      <Mishap title="The run did not open" error={opening.error} />
    </Stack>
  );
}
