import { Button, Group, Paper, SimpleGrid, Stack, Text, Title } from '@mantine/core';
import type { Scenario } from '@skald/client';
import { IconPlayerPlayFilled } from '@tabler/icons-react';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { useAccess } from '../access/credentials';
import { keepForLinks } from '../access/tokens';
import { Empty, Loading, Mishap } from '../shell/notices';
import { RulesetBadge } from './ruleset-badge';
import { useScenarios } from './use-scenarios';

const STARTING = { mutationKey: ['start a battle'] };

export function ScenarioGallery(): ReactNode {
  const { skald } = useAccess();
  const navigate = useNavigate();
  const scenarios = useScenarios();
  const queries = useQueryClient();
  const start = useMutation({
    ...STARTING,
    mutationFn: ({ id, name }: Scenario) => skald.createBattle({ scenario: id, metadata: { title: name } }),
    onSuccess: ({ battleId, spectatorToken }) => {
      keepForLinks(spectatorToken);
      return navigate(`/battles/${battleId}`);
    },
  });

  function startOnce(scenario: Scenario): void {
    // A second click can come before the render that disables the buttons.
    if (queries.isMutating(STARTING) === 0) start.mutate(scenario);
  }

  if (scenarios.isPending) return <Loading what="scenarios" />;
  if (scenarios.isError) {
    return <Mishap title="The scenarios did not load" error={scenarios.error} onRetry={scenarios.refetch} />;
  }
  if (scenarios.data.length === 0) {
    return (
      <Empty title="No scenarios">Add one to the content folder’s scenarios, and restart the server.</Empty>
    );
  }
  return (
    <Stack>
      <Mishap title="The battle did not start" error={start.error} />
      <SimpleGrid cols={{ base: 1, xs: 2, md: 3 }}>
        {scenarios.data.map((scenario) => (
          <Paper key={scenario.id} className="panel" p="md" component="article">
            <Stack gap="xs" h="100%">
              <Title order={3} size="h5">
                {scenario.name}
              </Title>
              <Text size="sm" c="dimmed" flex={1}>
                {scenario.description}
              </Text>
              <Group justify="space-between">
                <RulesetBadge ruleset={scenario.ruleset} />
                <Button
                  size="xs"
                  variant="light"
                  aria-label={`Start ${scenario.name}`}
                  leftSection={<IconPlayerPlayFilled size={12} />}
                  loading={start.isPending && start.variables === scenario}
                  disabled={start.isPending}
                  onClick={() => startOnce(scenario)}
                >
                  Start
                </Button>
              </Group>
            </Stack>
          </Paper>
        ))}
      </SimpleGrid>
    </Stack>
  );
}
