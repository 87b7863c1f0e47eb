import { ActionIcon, Button, Code, Group, Text } from '@mantine/core';
import { IconChevronLeft, IconChevronRight } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useAddress } from '../shell/address';
import { downloadJson } from '../shell/download';
import { Mishap } from '../shell/notices';
import { figure } from '../shell/wording';
import { Part } from './part';
import type { Watching } from './use-watch';

interface Props {
  readonly watching: Watching;
  readonly firstBadVersion: number | undefined;
  readonly isOperator: boolean;
}

/** The events as they came, one at a time, since those past a break in the chain are in no log or board. */
export function Evidence({ watching, firstBadVersion, isOperator }: Props): ReactNode {
  const { source, recording, head, rejected } = watching;
  const { battle, log } = source;
  const [params, change] = useAddress();
  const unrecorded = log?.events.slice(head) ?? [];
  const events = [
    ...(recording?.events.slice(0, head) ?? []),
    ...(unrecorded.length === 0 && rejected ? [rejected.event] : unrecorded),
  ];
  const place = Math.min(
    Math.max(1, Math.trunc(Number(params.get('evidence'))) || (firstBadVersion ?? Infinity)),
    events.length,
  );
  const go = (to: number) => (): void => change({ evidence: String(to) }, { replace: true });

  const saving = useMutation({
    mutationFn: async () => {
      const stored = battle && isOperator ? await battle.evidence() : { ...log, events };
      downloadJson(`${battle?.id ?? 'battle'}.evidence.skald.json`, stored);
    },
  });

  return (
    <Part title="Evidence">
      {events.length === 0 ? (
        <Text size="xs" c="dimmed">
          {isOperator
            ? 'The store has none of its events.'
            : 'The server will not serve this log. Its operator can get the stored events.'}
        </Text>
      ) : (
        <>
          <Group gap={4}>
            <Text size="sm" mr="auto">
              Event {figure(place)} of {figure(events.length)}, as it came
            </Text>
            <ActionIcon
              variant="default"
              aria-label="Earlier evidence"
              disabled={place === 1}
              onClick={go(place - 1)}
            >
              <IconChevronLeft size={16} />
            </ActionIcon>
            <ActionIcon
              variant="default"
              aria-label="Later evidence"
              disabled={place === events.length}
              onClick={go(place + 1)}
            >
              <IconChevronRight size={16} />
            </ActionIcon>
          </Group>
          <Code block mah={220} tabIndex={0} aria-label="Stored event">
            {JSON.stringify(events[place - 1], null, 2)}
          </Code>
          {battle && (
            <Group>
              <Button size="xs" variant="default" loading={saving.isPending} onClick={() => saving.mutate()}>
                Save the evidence
              </Button>
            </Group>
          )}
          <Mishap title="The evidence was not saved" error={saving.error} />
        </>
      )}
    </Part>
  );
}
