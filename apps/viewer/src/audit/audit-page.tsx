import { Container, Stack, Tabs, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { useAddress, useAddressChoice } from '../shell/address';
import { capitalised } from '../shell/wording';
import { BalancePanel } from './balance-panel';
import { DicePanel } from './dice-panel';
import { FeedPanel } from './feed-panel';
import { StalledPanel } from './stalled-panel';
import { WebhooksPanel } from './webhooks-panel';

const TABS = ['feed', 'dice', 'balance', 'stalled', 'webhooks'] as const;
const PANELS = {
  feed: FeedPanel,
  dice: DicePanel,
  balance: BalancePanel,
  stalled: StalledPanel,
  webhooks: WebhooksPanel,
};

const isReport = (tab: string | null): boolean => tab === 'dice' || tab === 'balance';

export function AuditPage(): ReactNode {
  const [params, change] = useAddress();
  const [tab] = useAddressChoice('tab', TABS);
  const Panel = PANELS[tab];

  function open(next: string | null): void {
    if (next === tab) return;
    // The two reports have the same filters, which would mean something else in any other tab.
    const dropped = isReport(tab) && isReport(next) ? [] : [...params.keys()];
    change({
      ...Object.fromEntries(dropped.map((name) => [name, null])),
      tab: next === TABS[0] ? null : next,
    });
  }

  return (
    <Container size="lg" py="xl">
      <title>{`${capitalised(tab)} · Audit · Skald`}</title>
      <Title order={1} size="h2" mb={4}>
        Audit
      </Title>
      <Tabs value={tab} onChange={open}>
        <Tabs.List>
          {TABS.map((one) => (
            <Tabs.Tab key={one} value={one} px={{ base: 9, xs: 'md' }}>
              {capitalised(one)}
            </Tabs.Tab>
          ))}
        </Tabs.List>
        <Tabs.Panel value={tab} pt="md">
          <Stack>
            <Panel />
          </Stack>
        </Tabs.Panel>
      </Tabs>
    </Container>
  );
}
