import { Badge, Group, Text } from '@mantine/core';
import type { State } from '@skald/client';
import { IconFlag } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { counted } from '../../shell/wording';
import { conditionsOf } from './conditions';
import { fighterOf, findUnit, withDistinctNames } from './units';

export function FighterNotes({ state, id }: Readonly<{ state: State<'wargame'>; id: string }>): ReactNode {
  const unit = findUnit(state, id);
  if (!unit || fighterOf(state, unit).fate) return null;
  const transport = unit.transportId !== null && findUnit(withDistinctNames(state), unit.transportId);
  const standing = [
    counted(unit.modelsLeft, 'model'),
    unit.status === 'undeployed' && 'not deployed',
    unit.status === 'reserve' && 'in reserve',
    transport && `in ${transport.name}`,
    (unit.status === 'deployed' || unit.status === 'embarked') &&
      unit.activated &&
      state.status === 'active' &&
      'activated',
  ];
  return (
    <Group gap={4}>
      <Text size="xs" c="dimmed">
        {standing.filter(Boolean).join(' · ')}
      </Text>
      {conditionsOf(unit).map(({ label, detail, color }, index) => (
        <Badge key={index} size="sm" color={color} title={detail}>
          {label}
        </Badge>
      ))}
    </Group>
  );
}

export function TeamNotes({
  state,
  teamId,
}: Readonly<{ state: State<'wargame'>; teamId: string }>): ReactNode {
  const held = state.objectives.filter((objective) => objective.teamId === teamId).length;
  return (
    <Text size="xs" c={held > 0 ? 'gold' : 'dimmed'}>
      <IconFlag size={12} /> Holds {held} of {counted(state.objectives.length, 'objective')}
    </Text>
  );
}
