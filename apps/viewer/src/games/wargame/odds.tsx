import { Text } from '@mantine/core';
import type { Rulesets, State } from '@skald/client';
import type { ReactNode } from 'react';
import { Distribution } from '../../charts/distribution';
import { Gaps } from '../../gaps/gap-list';
import { figure, percent } from '../../shell/wording';
import { Figures } from '../sheet-parts';
import { findUnit, withDistinctNames } from './units';

export function Odds({
  state,
  odds: { wounds, kills, steps, gaps },
}: {
  readonly state: State<'wargame'>;
  readonly odds: Rulesets['wargame']['odds'];
}): ReactNode {
  const rules = [...new Set(steps.flatMap((step) => step.rules))];
  const named = withDistinctNames(state);
  return (
    <>
      {' '}
      <div>
        <Figures
          of={[
            ['To wound', percent(1 - (wounds.distribution[0] ?? 1))],
            ['Mean wounds', figure(wounds.mean, 1)],
            ['Mean kills', figure(kills.mean, 1)],
          ]}
        />
        <Distribution
          unit="wounds"
          chances={wounds.distribution.map((probability, amount) => ({ amount, probability }))}
        />
        {rules.length > 0 && (
          <Text size="xs" c="dimmed">
            With {rules.join(', ')}
          </Text>
        )}
      </div>
      <Gaps gaps={gaps} unitOf={({ unitId, unit }) => findUnit(named, unitId)?.name ?? unit} />
    </>
  );
}
