import { Badge, Code, Group, Stack, Text } from '@mantine/core';
import type { Envelope } from '@skald/engine/rules';
import type { ReactNode } from 'react';
import { capitalised } from '../shell/wording';
import classes from './log.module.css';
import { workingsOf } from './workings';
import type { Throw } from './workings';

export function EventDetail({ event }: { readonly event: Envelope }): ReactNode {
  const { throws, terms } = workingsOf(event.data);
  const { type, data, ...envelope } = event;
  return (
    <Stack gap={8} className={classes.detail}>
      {(type === 'Concealed' || event.redacted) && (
        <Text size="xs" c="dimmed">
          {type === 'Concealed'
            ? 'Concealed: this view has only the event’s time and its hash.'
            : 'Shown in part: some of its data, or the command behind it, is kept from this view.'}
        </Text>
      )}
      {throws.map((thrown, index) => (
        <Dice key={index} {...thrown} />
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

function Dice({ label, faces, needed, atMost, dropped, exploded }: Throw): ReactNode {
  return (
    <Group gap={4} role="group" aria-label="Dice">
      <Text size="xs" c="dimmed" mr={4}>
        {label}
        {needed !== undefined && `, on ${needed}+`}
        {atMost !== undefined && `, on ${atMost} or less`}
      </Text>
      {faces.map((face, place) => {
        const [isDropped, hasExploded] = [dropped?.includes(place), exploded?.includes(place)];
        const remark = [hasExploded && 'exploded', isDropped && 'dropped'].filter(Boolean).join(', ');
        return (
          <span
            key={place}
            className={classes.die}
            data-failed={face < (needed ?? 0) || face > (atMost ?? Infinity) || undefined}
            data-dropped={isDropped ? true : undefined}
            {...(remark && { role: 'img', 'aria-label': `${face}, ${remark}`, title: capitalised(remark) })}
          >
            {`${face}${hasExploded ? '!' : ''}`}
          </span>
        );
      })}
    </Group>
  );
}
