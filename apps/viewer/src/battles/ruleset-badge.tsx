import { Badge } from '@mantine/core';
import { IconFlag, IconSwords } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { spelledOut } from '../shell/wording';

export function RulesetBadge({ ruleset }: { readonly ruleset: string }): ReactNode {
  const [Icon, color] = ruleset === 'wargame' ? [IconFlag, 'teal'] : [IconSwords, 'violet'];
  return (
    <Badge color={color} leftSection={<Icon size={12} />} flex="none">
      {spelledOut(ruleset)}
    </Badge>
  );
}
