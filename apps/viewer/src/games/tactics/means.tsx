import { Text } from '@mantine/core';
import type { State } from '@skald/client';
import { movementLeft } from '@skald/tactics';
import type { ReactNode } from 'react';
import { spelledOut } from '../../shell/wording';
import { findCombatant, nameOfCombatant } from './combatants';
import { useCompiledContent } from './compiled-content';

/** What the active combatant has left to spend in this turn. */
export function Means({ state }: { readonly state: State<'tactics'> }): ReactNode {
  const content = useCompiledContent();
  const actor = findCombatant(state, state.activeId);
  if (actor?.condition !== 'standing' || state.status !== 'active') return null;
  const means = [
    state.hasActed ? 'Action spent' : 'Action ready',
    `Movement ${movementLeft({ state, content }, actor)}`,
    ...actor.resources.map(
      ({ resourceId, current, max }) => `${spelledOut(resourceId)} ${current} of ${max}`,
    ),
  ];
  return (
    <Text size="xs" c="dimmed" role="group" aria-label="Left to spend">
      <Text span inherit fw={700} c="var(--text)">
        {nameOfCombatant(state, actor.id)}
      </Text>{' '}
      · {means.join(' · ')}
    </Text>
  );
}
