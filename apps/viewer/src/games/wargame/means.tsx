import { Text } from '@mantine/core';
import type { State } from '@skald/client';
import { meansOf } from '@skald/wargame';
import type { ReactNode } from 'react';
import { capitalised, counted } from '../../shell/wording';
import { findUnit } from './units';
import { useBattle } from './use-battle';

/** What the unit has left to spend in its activation. */
export function Means({
  state,
  actorId,
}: Readonly<{ state: State<'wargame'>; actorId: string | undefined }>): ReactNode {
  const battle = useBattle(state);
  const unit = findUnit(state, actorId);
  const means = unit && meansOf(battle, unit);
  if (!means) return null;
  const { moves, duty, tokens, freeSpells } = means;
  const parts = [
    ...moves.map(({ mode, inches }) => `${capitalised(mode)} ${inches}"`),
    moves.length === 0 && 'No movement left',
    duty && `${duty.rule}: at least ${duty.inches}", straight`,
    freeSpells !== undefined && `${counted(freeSpells, 'spell')} left`,
    tokens !== undefined && counted(tokens, 'spell token'),
  ];
  return (
    <Text size="xs" c="dimmed" role="group" aria-label="Left to spend">
      {parts.filter(Boolean).join(' · ')}
    </Text>
  );
}
