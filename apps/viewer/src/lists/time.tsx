import { Text } from '@mantine/core';
import type { ReactNode } from 'react';

const TO_THE_MINUTE = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });
const TO_THE_SECOND = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'medium' });

/** In the reader's own zone, with the stored time as its tooltip. */
export function Time({ at, hasSeconds = false }: Readonly<{ at: string; hasSeconds?: boolean }>): ReactNode {
  const date = new Date(at);
  return (
    <Text component="time" dateTime={at} title={at} size="xs" c="dimmed" className="figure">
      {Number.isNaN(date.getTime()) ? at : (hasSeconds ? TO_THE_SECOND : TO_THE_MINUTE).format(date)}
    </Text>
  );
}
