import { Text } from '@mantine/core';
import type { Rulesets, State } from '@skald/client';
import type { ReactNode } from 'react';
import { Distribution } from '../../charts/distribution';
import { figure, percent } from '../../shell/wording';
import { useNameOf } from '../names';
import { Figures } from '../sheet-parts';
import { findCombatant } from './combatants';

export function Odds({
  state,
  odds,
}: Readonly<{ state: State<'tactics'>; odds: Rulesets['tactics']['odds'] }>): ReactNode {
  const nameOf = useNameOf();
  const harmed = odds.targets.filter(({ expectedDamage, hitChance }) => expectedDamage > 0 || hitChance < 1);
  return (
    <>
      {odds.completesCombos.map((comboId) => (
        <Text key={comboId} size="sm" c="gold">
          Finishes {nameOf('combos', comboId)}
        </Text>
      ))}
      {harmed.length === 0 && (
        <Text size="sm" c="dimmed">
          It deals no damage at once.
        </Text>
      )}
      {harmed.map(({ targetId, hitChance, expectedDamage, defeatChance, damage }) => (
        <div key={targetId}>
          {harmed.length > 1 && <Text size="xs">{findCombatant(state, targetId)?.name}</Text>}
          <Figures
            of={[
              ['To hit', percent(hitChance)],
              ['Mean damage', figure(expectedDamage, 1)],
              ['To defeat', percent(defeatChance)],
            ]}
          />
          {harmed.length === 1 && <Distribution unit="damage" chances={damage} />}
        </div>
      ))}
    </>
  );
}
