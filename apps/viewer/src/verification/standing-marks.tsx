import { Alert, Button, Group } from '@mantine/core';
import { IconShield, IconShieldCheck, IconShieldHalf, IconShieldX } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { figure } from '../shell/wording';
import type { Standing } from './standing';

export const STANDING_LOOKS = {
  checking: { Icon: IconShield, color: 'gray' },
  consistent: { Icon: IconShieldHalf, color: 'gray' },
  verified: { Icon: IconShieldCheck, color: 'green' },
  failed: { Icon: IconShieldX, color: 'red' },
};

interface Props {
  readonly standing: Standing;
  readonly onExplain?: (() => void) | undefined;
}

export function StandingButton({ standing: { kind, label, detail }, onExplain }: Props): ReactNode {
  const { Icon, color } = STANDING_LOOKS[kind];
  return (
    <Button
      size="compact-xs"
      variant="light"
      radius="sm"
      color={color}
      title={detail}
      data-standing={kind}
      leftSection={<Icon size={14} />}
      onClick={onExplain}
    >
      {label}
    </Button>
  );
}

/** Stands over a battle that has failed a check, whichever tab is open. */
export function DistrustNotice({ standing: { kind, detail, version }, onExplain }: Props): ReactNode {
  if (kind !== 'failed') return null;
  const from = version === undefined || version === 1 ? '' : ` from event ${figure(version)}`;
  return (
    <Alert color="red" p="xs" icon={<IconShieldX />} title={`This battle cannot be trusted${from}`}>
      <Group gap="xs" justify="space-between">
        {detail}
        {onExplain && (
          <Button size="compact-xs" variant="default" onClick={onExplain}>
            See the evidence
          </Button>
        )}
      </Group>
    </Alert>
  );
}
