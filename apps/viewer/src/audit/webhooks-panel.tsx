import { Badge, Code, Group, Stack, Text } from '@mantine/core';
import type { Webhook } from '@skald/client';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useAccess } from '../access/credentials';
import classes from '../lists/lists.module.css';
import { refreshEvery } from '../lists/refresh';
import { Results } from '../lists/results';
import { Time } from '../lists/time';
import { Empty } from '../shell/notices';
import { counted, listed, sentence } from '../shell/wording';
import { Facts } from './facts';

const REFRESH_MS = 2000;
/** The server counts no further. */
const MAX_LAG = 100_000;

export function WebhooksPanel(): ReactNode {
  const { skald, token } = useAccess();
  const query = useQuery({
    queryKey: ['webhooks', token],
    queryFn: ({ signal }) => skald.webhooks({ signal }),
    refetchInterval: refreshEvery(REFRESH_MS),
  });
  return (
    <Results what="the webhooks" query={query}>
      {(webhooks) =>
        webhooks.length > 0 ? (
          <ul className={`panel ${classes.list}`} aria-label="Webhooks">
            {webhooks.map((webhook) => (
              <WebhookEntry key={webhook.webhookId} {...webhook} />
            ))}
          </ul>
        ) : (
          <Empty title="No webhooks">
            <Code>skald webhooks add</Code> has the feed posted to a URL of yours.
          </Empty>
        )
      }
    </Results>
  );
}

function stateOf({ failures, lag }: Webhook): readonly [label: string, color: string] {
  if (failures > 0) return ['Failing', 'red'];
  return lag > 0 ? ['Behind', 'yellow'] : ['Up to date', 'green'];
}

function durationOf(seconds: number): string {
  const [minutes, hours] = [seconds / 60, seconds / 3600];
  if (hours >= 2) return counted(Math.floor(hours), 'hour');
  return minutes >= 2 ? counted(Math.floor(minutes), 'minute') : counted(Math.floor(seconds), 'second');
}

function WebhookEntry(webhook: Webhook): ReactNode {
  const { webhookId, url, types, practice, lag, lagSeconds, failures, retryAt, lastFailure } = webhook;
  const [state, color] = stateOf(webhook);
  const ofPractice =
    practice === undefined ? '' : `, ${practice ? 'only of' : 'but not of'} practice battles`;
  return (
    <Stack component="li" p="md" gap="xs">
      <Group justify="space-between" wrap="nowrap" align="flex-start">
        <Text fw={600}>{url}</Text>
        <Badge color={color} flex="none">
          {state}
        </Badge>
      </Group>
      <Facts
        of={{
          Takes: `${types ? listed(types) : 'Every event'}${ofPractice}`,
          Waiting:
            lag > 0 &&
            `${counted(lag, 'event')}${lag >= MAX_LAG ? ' or more' : ''}, the oldest for ${durationOf(lagSeconds)}`,
          Failures: failures > 0 && `${failures} since the last success`,
          'Last failure': lastFailure && (
            <>
              {sentence(lastFailure.reason)} <Time at={lastFailure.at} hasSeconds />
            </>
          ),
          'Next try': retryAt !== null && <Time at={retryAt} hasSeconds />,
          Id: webhookId,
        }}
      />
    </Stack>
  );
}
