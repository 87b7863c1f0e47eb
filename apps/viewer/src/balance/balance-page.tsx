import { Container, Tabs, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { useSearchParams } from 'react-router';
import { useScenarios } from '../battles/use-scenarios';
import { MatchupsPanel } from '../matchups/matchups-panel';
import { Failure, Loading } from '../shell/notices';
import { Simulations } from './simulations';

export function BalancePage(): ReactNode {
  const [params, setParams] = useSearchParams();
  const scenarios = useScenarios();
  if (scenarios.isPending) return <Loading what="scenarios" />;
  if (scenarios.isError) {
    return <Failure title="The scenarios did not load" error={scenarios.error} onRetry={scenarios.refetch} />;
  }

  function openTab(tab: string | null): void {
    const next = new URLSearchParams(params);
    if (tab === 'matchups') next.set('tab', tab);
    else next.delete('tab');
    setParams(next);
  }
  return (
    <Container size="xl" py="xl">
      <title>Balance · Skald</title>
      <Title order={1} size="h2" mb={4}>
        Balance
      </Title>
      <Tabs value={params.get('tab') === 'matchups' ? 'matchups' : 'simulation'} onChange={openTab}>
        <Tabs.List>
          <Tabs.Tab value="simulation">Simulation</Tabs.Tab>
          <Tabs.Tab value="matchups">Matchups</Tabs.Tab>
        </Tabs.List>
        <Tabs.Panel value="simulation">
          <Simulations scenarios={scenarios.data} />
        </Tabs.Panel>
        <Tabs.Panel value="matchups">
          <MatchupsPanel />
        </Tabs.Panel>
      </Tabs>
    </Container>
  );
}
