import { Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { percent } from '../shell/wording';
import classes from './bars.module.css';

const MAX_BARS = 40;
/** A long tail that is less likely than this would squeeze the rest. */
const NEGLIGIBLE = 0.0005;

interface Props {
  readonly unit: string;
  /** Ascending. */
  readonly chances: readonly { readonly amount: number; readonly probability: number }[];
}

/** A small histogram of the chance of each amount. */
export function Distribution({ unit, chances }: Props): ReactNode {
  const most = chances.findLast(({ probability }) => probability > NEGLIGIBLE)?.amount ?? 0;
  const span = Math.ceil((most + 1) / MAX_BARS);
  const bars = Array.from({ length: Math.floor(most / span) + 1 }, () => 0);
  for (const { amount, probability } of chances) {
    const index = Math.floor(amount / span);
    if (amount <= most) bars[index] = (bars[index] ?? 0) + probability;
  }
  const tallest = Math.max(...bars);
  return (
    <div role="img" aria-label={`The chance of each amount, from 0 to ${most} ${unit}`}>
      <div className={classes.distribution}>
        {bars.map((chance, index) => (
          <div
            key={index}
            title={`${index * span}${span > 1 ? ` to ${(index + 1) * span - 1}` : ''} ${unit}: ${percent(chance, 1)}`}
            style={{ height: `${(chance / tallest) * 100}%` }}
          />
        ))}
      </div>
      <Group justify="space-between" c="dimmed">
        <Text size="xs">0</Text>
        <Text size="xs">
          {most} {unit}
        </Text>
      </Group>
    </div>
  );
}
