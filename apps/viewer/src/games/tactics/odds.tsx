import { Text } from '@mantine/core';
import type { Estimate, Rulesets, State } from '@skald/client';
import type { ReactNode } from 'react';
import { Distribution } from '../../charts/distribution';
import { counted, figure, percent } from '../../shell/wording';
import { useNameOf } from '../names';
import { Figures } from '../sheet-parts';
import { findCombatant } from './combatants';

type TacticsOdds = Rulesets['tactics']['odds'];
type Measure = 'hitChance' | 'expectedDamage' | 'defeatChance';

export function Odds({ state, odds }: Readonly<{ state: State<'tactics'>; odds: TacticsOdds }>): ReactNode {
  const nameOf = useNameOf();
  const harmed = odds.targets.filter(({ expectedDamage, hitChance }) => expectedDamage > 0 || hitChance < 1);
  const aimedAt = harmed.filter(({ indirect }) => !indirect);
  // What a trigger summons is not in the battle yet.
  const whoIs = (id: string): string => findCombatant(state, id)?.name ?? id;
  return (
    <>
      {!odds.exact && (
        <Text size="xs" c="dimmed">
          Estimated from {counted(odds.samples ?? 0, 'sample')}, with 95% intervals.
        </Text>
      )}
      {odds.completesCombos.map((comboId) => (
        <Text key={comboId} size="sm" c="gold">
          Finishes {nameOf('combos', comboId)}
        </Text>
      ))}
      {harmed.length === 0 && (
        <Text size="sm" c="dimmed">
          {odds.exact ? 'It deals no damage at once.' : 'It dealt no damage at once in any sample.'}
        </Text>
      )}
      {aimedAt.map((target) => (
        <div key={target.targetId}>
          {harmed.length > 1 && <Text size="xs">{whoIs(target.targetId)}</Text>}
          <Figures
            of={[
              ['To hit', <Measured of={target} measure="hitChance" />],
              ['Mean damage', <Measured of={target} measure="expectedDamage" />],
              ['To defeat', <Measured of={target} measure="defeatChance" />],
            ]}
          />
          {aimedAt.length === 1 && <Distribution unit="damage" chances={target.damage} />}
        </div>
      ))}
      {harmed
        .filter(({ indirect }) => indirect)
        .map((target) => (
          <div key={target.targetId}>
            <Text size="xs" c="var(--harm)">
              {whoIs(target.targetId)} may be hurt as a result
            </Text>
            <Figures
              of={[
                ['Mean damage', <Measured of={target} measure="expectedDamage" />],
                ['To be defeated', <Measured of={target} measure="defeatChance" />],
              ]}
            />
          </div>
        ))}
    </>
  );
}

function Measured({
  of,
  measure,
}: Readonly<{ of: TacticsOdds['targets'][number]; measure: Measure }>): ReactNode {
  const show = (value: number): string => (measure === 'expectedDamage' ? figure(value, 1) : percent(value));
  const interval: Estimate | undefined = of.intervals?.[measure];
  return (
    <>
      {show(of[measure])}
      {interval && (
        <Text span display="block" size="xs" c="dimmed">
          {show(interval.low)} to {show(interval.high)}
        </Text>
      )}
    </>
  );
}
