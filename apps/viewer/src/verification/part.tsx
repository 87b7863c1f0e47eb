import { Stack } from '@mantine/core';
import type { ReactNode } from 'react';

export function Part({ title, children }: Readonly<{ title: string; children: ReactNode }>): ReactNode {
  return (
    <Stack gap="xs" component="section" aria-label={title}>
      <h2 className="eyebrow">{title}</h2>
      {children}
    </Stack>
  );
}
