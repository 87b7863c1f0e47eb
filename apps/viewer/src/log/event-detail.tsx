import { Badge, Code, Group, Stack, Text } from '@mantine/core';
import type { Envelope } from '@skald/engine/rules';
import type { ReactNode } from 'react';
import classes from './log.module.css';
import { workingsOf } from './workings';

export function EventDetail({ event }: { readonly event: Envelope }): ReactNode {
  const { throws, terms } = workingsOf(event.data);
  const { type, data, ...envelope } = event;
  return (
    <Stack gap={8} className={classes.detail}>
      {throws.map(({ label, faces, needed }, index) => (
        <Group key={index} gap={4} role="group" aria-label="Dice">
          <Text size="xs" c="dimmed" mr={4}>
            {label}
            {needed !== undefined && `, on ${needed}+`}
          </Text>
          {faces.map((face, place) => (
            <span key={place} className={classes.die} data-failed={face < (needed ?? 0) || undefined}>
              {face}
            </span>
          ))}
        </Group>
      ))}
      {terms.length > 0 && (
        <Group gap={4} role="group" aria-label="Modifiers">
          {terms.map(({ label, value }, index) => (
            <Badge key={index}>
              {label} {value}
            </Badge>
          ))}
        </Group>
      )}
      <Code block className={classes.raw} tabIndex={0} aria-label="Raw event">
        {JSON.stringify({ type, data, ...envelope }, null, 2)}
      </Code>
    </Stack>
  );
}
