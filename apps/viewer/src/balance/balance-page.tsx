import { Container, Tabs, Title } from '@mantine/core';
import { useEffect, useState } from 'react';
import type { ReactNode } from 'react';
import { Navigate, NavigationType, useLocation, useNavigate, useNavigationType } from 'react-router';
import { useScenarios } from '../battles/use-scenarios';
import { MatchupsPanel } from '../matchups/matchups-panel';
import { useAddressChoice } from '../shell/address';
import { Failure, Loading } from '../shell/notices';
import { recall, remember } from '../shell/tab-storage';
import { capitalised } from '../shell/wording';
import { ContentsPanel } from './contents/contents-panel';
import { Simulations } from './simulations';

const TABS = ['simulation', 'contents', 'matchups'] as const;

/** A plain link to the page leads back to where it was left. */
export function BalancePage(): ReactNode {
  const { search, key } = useLocation();
  const isFollowed = useNavigationType() === NavigationType.Push;
  const [arrival] = useState({ key, leftAt: isFollowed && search === '' ? recall('balance') : undefined });
  return arrival.leftAt && key === arrival.key ? (
    <Navigate to={{ search: arrival.leftAt }} replace />
  ) : (
    <BalanceTabs />
  );
}

/** The address has the parameters of the tab on show alone, and each other tab opens as it was left. */
function BalanceTabs(): ReactNode {
  const { search } = useLocation();
  const navigate = useNavigate();
  const [tab] = useAddressChoice('tab', TABS);
  const scenarios = useScenarios();
  useEffect(() => {
    for (const name of ['balance', `balance:${tab}`]) remember(name, search);
  }, [tab, search]);

  if (scenarios.isPending) return <Loading what="scenarios" />;
  if (scenarios.isError) {
    return <Failure title="The scenarios did not load" error={scenarios.error} onRetry={scenarios.refetch} />;
  }

  function open(other: string | null): void {
    if (other === null || other === tab) return;
    void navigate({ search: recall(`balance:${other}`) ?? (other === TABS[0] ? '' : `?tab=${other}`) });
  }
  return (
    <Container size="xl" py="xl">
      <title>Balance · Skald</title>
      <Title order={1} size="h2" mb={4}>
        Balance
      </Title>
      <Tabs value={tab} onChange={open} keepMounted={false}>
        <Tabs.List>
          {TABS.map((name) => (
            <Tabs.Tab key={name} value={name}>
              {name === 'contents' ? 'Two contents' : capitalised(name)}
            </Tabs.Tab>
          ))}
        </Tabs.List>
        <Tabs.Panel value="simulation">
          <Simulations scenarios={scenarios.data} />
        </Tabs.Panel>
        <Tabs.Panel value="contents">
          <ContentsPanel scenarios={scenarios.data} />
        </Tabs.Panel>
        <Tabs.Panel value="matchups">
          <MatchupsPanel />
        </Tabs.Panel>
      </Tabs>
    </Container>
  );
}
