import { Paper, SimpleGrid, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';

export function Figures({ of }: { readonly of: readonly (readonly [string, ReactNode])[] }): ReactNode {
  return (
    <SimpleGrid cols={Math.min(of.length, 4)} spacing={6} verticalSpacing={6} component="dl" m={0}>
      {of.map(([label, value]) => (
        <Paper key={label} bg="var(--raised)" py={6} px={4} ta="center">
          <Text component="dt" size="xs" c="dimmed">
            {label}
          </Text>
          <Text component="dd" fw={650} className="figure">
            {value}
          </Text>
        </Paper>
      ))}
    </SimpleGrid>
  );
}

/** Named entries under a heading. With no entries, there is no heading either. */
export function Entries(
  props: Readonly<{ title: string; of: readonly (readonly [string, string])[] }>,
): ReactNode {
  if (props.of.length === 0) return null;
  return (
    <Stack gap={4} component="section">
      <h3 className="eyebrow">{props.title}</h3>
      {props.of.map(([name, detail], index) => (
        <Text key={index} size="sm">
          <Text span inherit fw={600}>
            {name}
          </Text>{' '}
          <Text span inherit c="dimmed">
            {detail}
          </Text>
        </Text>
      ))}
    </Stack>
  );
}
