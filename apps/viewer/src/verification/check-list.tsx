import { Group, Stack, Text, ThemeIcon } from '@mantine/core';
import type { VerificationCheck } from '@skald/client';
import { IconCheck, IconMinus, IconX } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { capitalised, sentence } from '../shell/wording';

const LOOKS = {
  passed: { Icon: IconCheck, color: 'green' },
  failed: { Icon: IconX, color: 'red' },
  skipped: { Icon: IconMinus, color: 'gray' },
};

export function CheckList({
  label,
  checks,
}: Readonly<{ label: string; checks: readonly VerificationCheck[] }>): ReactNode {
  return (
    <Stack gap="xs" role="list" aria-label={label}>
      {checks.map(({ name, status, detail }) => {
        const { Icon, color } = LOOKS[status];
        return (
          <Group key={name} gap="xs" wrap="nowrap" align="flex-start" role="listitem">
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
      })}
    </Stack>
  );
}
