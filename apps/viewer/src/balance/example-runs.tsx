import { Button, SimpleGrid, Stack, Text } from '@mantine/core';
import type { SimulatedRun, Simulation, SimulationReport } from '@skald/client';
import { IconPlayerPlayFilled } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { useAccess } from '../access/credentials';
import { keepForLinks } from '../access/tokens';
import { Mishap } from '../shell/notices';
import { outcomeOf } from '../shell/wording';

interface Props {
  readonly simulation: Simulation;
  readonly report: SimulationReport;
  readonly title: string;
}

/** A run is kept only as its seed. To be watched, it is played again as a practice battle or a fork. */
export function ExampleRuns({ simulation, report, title }: Props): ReactNode {
  const { skald } = useAccess();
  const navigate = useNavigate();
  const { simulationId, subject } = simulation;
  const position = subject?.position;
  const opening = useMutation({
    mutationFn: async ({ seed }: SimulatedRun) => {
      const { contentHash, rulesVersion } = report;
      const created = position
        ? await skald.battle(position.battleId).fork({ version: position.version, seed })
        : await skald.createBattle({
            ...(await skald.simulation(simulationId).setup()),
            contentHash,
            rulesVersion,
            seed,
            metadata: { title },
          });
      keepForLinks(created.spectatorToken);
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
              disabled={!subject || opening.isPending}
              loading={opening.isPending && opening.variables === run}
              onClick={() =>
                opening.mutate(run, {
                  onSuccess: (id) =>
                    void navigate(`/battles/${id}?version=${position?.version ?? 1}`, { state: 'play' }),
                })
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
      {!subject && (
        <Text size="xs" c="dimmed">
          Skald 0.1.0 ran this, and kept no set-up to play a run from. Simulate the fight again with the seed{' '}
          {report.seed}.
        </Text>
      )}
      <Mishap title="The run did not open" error={opening.error} />
    </Stack>
  );
}
