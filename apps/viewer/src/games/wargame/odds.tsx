import { Text } from '@mantine/core';
import type { Rulesets } from '@skald/client';
import type { ReactNode } from 'react';
import { Distribution } from '../../charts/distribution';
import { figure, percent } from '../../shell/wording';
import { Figures } from '../sheet-parts';

export function Odds({
  odds: { wounds, kills, steps },
}: {
  readonly odds: Rulesets['wargame']['odds'];
}): ReactNode {
  const rules = [...new Set(steps.flatMap((step) => step.rules))];
  return (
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
  );
}
