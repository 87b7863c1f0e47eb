import { Text } from '@mantine/core';
import type { Combatant, State } from '@skald/client';
import { nextTargetOf } from '@skald/tactics';
import type { NextTarget } from '@skald/tactics';
import { IconBolt } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { counted } from '../../shell/wording';
import { useNameOf } from '../names';
import { nameOfCombatant } from './combatants';
import { useCompiledContent } from './compiled-content';

export function ComboHint({
  state,
  progress,
}: Readonly<{ state: State<'tactics'>; progress: Combatant['comboProgress'][number] }>): ReactNode {
  const { comboId, step, totalSteps, nextAbilityId, windowRemaining } = progress;
  const nameOf = useNameOf();
  const content = useCompiledContent();
  return (
    <Text size="xs" c="var(--gold)">
      <IconBolt size={11} aria-hidden /> {nameOf('combos', comboId)} {step}/{totalSteps}
      <Text span display="block" inherit c="dimmed">
        Next: {nameOf('abilities', nextAbilityId)}
        {targetInWords(state, nextTargetOf(content, progress))},{' '}
        {windowRemaining === 0 ? 'this turn' : `within ${counted(windowRemaining, 'turn')}`}
      </Text>
    </Text>
  );
}

/** To follow the name of a combo's next step: " on Orc". Empty when any target will do. */
export function targetInWords(state: State<'tactics'>, target: NextTarget): string {
  switch (target.kind) {
    case 'same':
      return ` on ${nameOfCombatant(state, target.id)}`;
    case 'other':
      return ` on anyone but ${nameOfCombatant(state, target.id)}`;
    case 'self':
      return ' on itself';
    case 'any':
      return '';
  }
}
