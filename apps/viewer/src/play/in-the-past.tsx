import { Button, Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';

/** Takes the place of the orders while an earlier version is on show. */
export function InThePast({ onReturn }: { readonly onReturn: () => void }): ReactNode {
  return (
    <Group p="sm" justify="space-between" component="section" aria-label="Orders">
      <Text size="sm" c="dimmed">
        You are looking at the past.
      </Text>
      <Button size="xs" variant="light" onClick={onReturn}>
        Back to the present
      </Button>
    </Group>
  );
}
