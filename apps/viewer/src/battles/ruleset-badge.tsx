import { Badge } from '@mantine/core';
import { IconDice5, IconFlag, IconSwords } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { spelledOut } from '../shell/wording';

const LOOKS = new Map([
  ['tactics', { Icon: IconSwords, color: 'violet' }],
  ['wargame', { Icon: IconFlag, color: 'teal' }],
]);

export function RulesetBadge({ ruleset }: { readonly ruleset: string }): ReactNode {
  const { Icon, color } = LOOKS.get(ruleset) ?? { Icon: IconDice5, color: 'blue' };
  return (
    <Badge color={color} leftSection={<Icon size={12} />} flex="none">
      {spelledOut(ruleset)}
    </Badge>
  );
}
