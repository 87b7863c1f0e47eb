import { Badge, Group, Text } from '@mantine/core';
import type { State } from '@skald/client';
import { IconBolt, IconMoneybag } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { counted } from '../../shell/wording';
import { useNameOf } from '../names';
import { belongingsOf, findCombatant, statusesOf, tierColorOf } from './combatants';

export function FighterNotes({ state, id }: Readonly<{ state: State<'tactics'>; id: string }>): ReactNode {
  const nameOf = useNameOf();
  const combatant = findCombatant(state, id);
  if (combatant?.condition !== 'standing') return null;
  const tierColor = tierColorOf(combatant);
  return (
    <>
      <Group gap={4}>
        {tierColor && (
          <Badge size="sm" c={tierColor}>
            {nameOf('tiers', combatant.tierId ?? '')}
          </Badge>
        )}
        {statusesOf(combatant, nameOf).map((status, index) => (
          <Badge key={index} size="sm" color="violet">
            {status}
          </Badge>
        ))}
      </Group>
      {combatant.comboProgress.map(({ comboId, step, totalSteps, nextAbilityId, windowRemaining }) => (
        <Text key={comboId} size="xs" c="gold">
          <IconBolt size={11} /> {nameOf('combos', comboId)} {step}/{totalSteps}
          <Text span display="block" inherit c="dimmed">
            Next: {nameOf('abilities', nextAbilityId)},{' '}
            {windowRemaining === 0 ? 'this turn' : `within ${counted(windowRemaining, 'turn')}`}
          </Text>
        </Text>
      ))}
    </>
  );
}

export function TeamNotes({
  state,
  teamId,
}: Readonly<{ state: State<'tactics'>; teamId: string }>): ReactNode {
  const nameOf = useNameOf();
  const loot = belongingsOf(state.loot[teamId] ?? { currency: {}, items: [] }, nameOf);
  return (
    loot.length > 0 && (
      <Text size="xs" c="gold">
        <IconMoneybag size={12} /> Loot to collect: {loot.join(', ')}
      </Text>
    )
  );
}
