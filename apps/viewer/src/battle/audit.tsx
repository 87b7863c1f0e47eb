import { Alert, Button, Group, Stack, Text, ThemeIcon } from '@mantine/core';
import type { BattleClient, RulesetId, VerificationCheck } from '@skald/client';
import { IconCheck, IconMinus, IconShieldCheck, IconShieldX, IconX } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Loading, Mishap } from '../shell/notices';
import { capitalised, figure, sentence } from '../shell/wording';

const LOOKS = {
  passed: { Icon: IconCheck, color: 'green' },
  failed: { Icon: IconX, color: 'red' },
  skipped: { Icon: IconMinus, color: 'gray' },
};

interface Props<R extends RulesetId> {
  readonly battle: BattleClient<R>;
  readonly head: number;
  readonly onSeek: (version: number) => void;
}

/** Verifying plays the whole battle again, so it is done when asked and not at each new event. */
export function Audit<R extends RulesetId>({ battle, head, onSeek }: Props<R>): ReactNode {
  const audit = useQuery({
    queryKey: ['verification', battle.id],
    queryFn: async ({ signal }) => ({ ...(await battle.verify({ signal })), upTo: head }),
    gcTime: 0,
    staleTime: Infinity,
  });
  if (audit.isPending) return <Loading what="the verification" />;
  if (audit.isError) {
    return <Mishap title="The battle was not verified" error={audit.error} onRetry={audit.refetch} />;
  }

  const { ok, checks, reason = '', firstBadVersion, upTo } = audit.data;
  return (
    <Stack p="sm" gap="sm">
      <Alert
        p="sm"
        color={ok ? 'green' : 'red'}
        title={ok ? 'Verified' : 'Verification failed'}
        icon={ok ? <IconShieldCheck /> : <IconShieldX />}
      >
        {ok ? `No check failed, up to event ${figure(upTo)}.` : sentence(reason)}
      </Alert>
      <Stack gap="xs" role="list" aria-label="Checks">
        {checks.map((check) => (
          <Check key={check.name} {...check} />
        ))}
      </Stack>
      <Group gap="xs">
        <Button size="xs" variant="default" loading={audit.isFetching} onClick={() => void audit.refetch()}>
          Verify again
        </Button>
        {firstBadVersion !== undefined && (
          <Button size="xs" color="red" onClick={() => onSeek(firstBadVersion)}>
            Go to event {figure(firstBadVersion)}
          </Button>
        )}
      </Group>
    </Stack>
  );
}

function Check({ name, status, detail }: VerificationCheck): ReactNode {
  const { Icon, color } = LOOKS[status];
  return (
    <Group gap="xs" wrap="nowrap" align="flex-start" role="listitem">
      <ThemeIcon size="sm" variant="light" radius="xl" color={color}>
        <Icon size={14} />
      </ThemeIcon>
      <div>
        <Text size="sm" fw={600}>
          {capitalised(name)}: {status}
        </Text>
        <Text size="xs" c="dimmed">
          {sentence(detail)}
        </Text>
      </div>
    </Group>
  );
}
