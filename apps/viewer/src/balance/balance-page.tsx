import { Container, Grid, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { useSearchParams } from 'react-router';
import { useScenarios } from '../battles/use-scenarios';
import { Empty, Failure, Loading } from '../shell/notices';
import { SimulationView } from './simulation-view';
import { trialOf } from './trial';
import { TrialForm } from './trial-form';

export function BalancePage(): ReactNode {
  const [params, setParams] = useSearchParams();
  const id = params.get('simulation');
  const scenarios = useScenarios();
  if (scenarios.isPending) return <Loading what="scenarios" />;
  if (scenarios.isError) {
    return <Failure title="The scenarios did not load" error={scenarios.error} onRetry={scenarios.refetch} />;
  }
  return (
    <Container size="xl" py="xl">
      <title>Balance · Skald</title>
      <Title order={1} size="h2" mb={4}>
        Balance
      </Title>
      <Text c="dimmed" mb="lg">
        Let the bots play a fight many times, and see who wins and why.
      </Text>
      <Grid gutter="md">
        <Grid.Col span={{ base: 12, md: 4 }}>
          <TrialForm
            scenarios={scenarios.data}
            earlier={id ? trialOf(id) : undefined}
            onStarted={(simulation) => setParams({ simulation })}
          />
        </Grid.Col>
        <Grid.Col span={{ base: 12, md: 8 }}>
          {id ? (
            <SimulationView key={id} id={id} />
          ) : (
            <div className="panel">
              <Empty title="No simulation yet">
                Pick a scenario or paste two army lists. The win rates, the length of the fight and each
                fighter’s part in it will show here.
              </Empty>
            </div>
          )}
        </Grid.Col>
      </Grid>
    </Container>
  );
}
