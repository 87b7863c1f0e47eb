import { Stack } from '@mantine/core';
import type { ReactNode } from 'react';

export function Card({ title, children }: Readonly<{ title: string; children: ReactNode }>): ReactNode {
  return (
    <Stack className="panel" component="section" aria-label={title} p="md" gap="sm">
      <h3 className="eyebrow">{title}</h3>
      {children}
    </Stack>
  );
}
