import { Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { percent } from '../shell/wording';
import classes from './bars.module.css';
import { binsOf } from './bins';
import type { Chance } from './bins';

const MAX_BARS = 40;

interface Props {
  readonly unit: string;
  /** Ascending. */
  readonly chances: readonly Chance[];
}

/** A small histogram of the chance of each amount. */
export function Distribution({ unit, chances }: Props): ReactNode {
  const bins = binsOf(chances, MAX_BARS);
  const most = bins.at(-1)?.to ?? 0;
  const tallest = Math.max(...bins.map(({ probability }) => probability));
  return (
    <div role="img" aria-label={`The chance of each amount, from 0 to ${most} ${unit}`}>
      <div className={classes.distribution}>
        {bins.map(({ from, to, probability }) => (
          <div
            key={from}
            title={`${from}${to > from ? ` to ${to}` : ''} ${unit}: ${percent(probability, 1)}`}
            style={{ height: `${(probability / tallest) * 100}%` }}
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
