import { Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { sentence } from '../shell/wording';

export type Line = readonly [text: string, color?: string | undefined];

export const WARNING = 'var(--harm)';

/** What an order would do, a sentence to a line. */
export function PreviewLines({ lines }: { readonly lines: readonly Line[] }): ReactNode {
  if (lines.length === 0) return null;
  return (
    <Stack gap={2} component="ul" aria-label="What it will do" m={0} p={0} style={{ listStyle: 'none' }}>
      {lines.map(([text, color], index) => (
        <Text key={index} component="li" size="sm" c={color}>
          {sentence(text)}
        </Text>
      ))}
    </Stack>
  );
}
