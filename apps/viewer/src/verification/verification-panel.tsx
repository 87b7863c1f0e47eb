import { Alert, Button, Group, Stack, Text } from '@mantine/core';
import { useEffect } from 'react';
import type { ReactNode } from 'react';
import { figure } from '../shell/wording';
import { CheckList } from './check-list';
import { Evidence } from './evidence';
import { KeyForm } from './key-form';
import { Part } from './part';
import { Receipts } from './receipts';
import { standingOf } from './standing';
import { STANDING_LOOKS } from './standing-marks';
import type { Watching } from './use-watch';

interface Props {
  readonly watching: Watching;
  readonly isOperator: boolean;
  readonly onSeek?: (version: number) => void;
  /** Reads the log anew from where it came. */
  readonly onRestart: () => void;
}

export function VerificationPanel({ watching, isOperator, onSeek, onRestart }: Props): ReactNode {
  const { source, verdict, serversVerdict, head, watch } = watching;
  const { kind, label, detail, version } = standingOf(watching);
  const { Icon, color } = STANDING_LOOKS[kind];
  // The store may have been changed since the page read it.
  useEffect(() => void watch.askServer(), [watch]);
  const shown = version === undefined ? undefined : Math.min(version, head);
  const serversChecks = serversVerdict?.checks.filter(
    ({ name, status }) => name === 'store' || status === 'failed',
  );

  return (
    <Stack p="sm" gap="md">
      {kind === 'failed' ? (
        <Evidence watching={watching} firstBadVersion={version} isOperator={isOperator} />
      ) : (
        <Alert p="sm" role="status" color={color} title={label} icon={<Icon />}>
          {detail}
        </Alert>
      )}
      {verdict && (
        <Part title="Checked by this page">
          <CheckList label="Checks" checks={verdict.checks} />
        </Part>
      )}
      {serversChecks && (
        <Part title="The server’s word">
          <Text size="xs" c="dimmed">
            Only the server can see its store. A fault that it reports counts, but a pass proves nothing.
          </Text>
          <CheckList label="The server’s checks" checks={serversChecks} />
        </Part>
      )}
      <Group gap="xs">
        {onSeek && shown !== undefined && (
          <Button size="xs" color="red" onClick={() => onSeek(shown)}>
            Go to event {figure(shown)}
            {shown !== version && ', the last that holds'}
          </Button>
        )}
        {source.battle && (
          <Button size="xs" variant="default" onClick={onRestart}>
            Read and verify again
          </Button>
        )}
      </Group>
      {source.log && (
        <>
          <KeyForm />
          <Receipts watching={watching} onRestart={onRestart} />
        </>
      )}
    </Stack>
  );
}
