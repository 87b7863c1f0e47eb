import { Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import classes from './heat-map.module.css';
import { SHADES } from './heat-scale';
import { IMPOSSIBLE, textOf } from './measures';
import type { Attack, Measure } from './measures';
import { GapMark } from './unit-heading';

interface Props {
  readonly attack: Attack;
  readonly measure: Measure;
  readonly step: number;
}

export function Legend({ attack, measure, step }: Props): ReactNode {
  return (
    <Group gap="md" style={{ rowGap: 6 }} role="group" aria-label="Legend">
      <div className={classes.scale}>
        {Array.from({ length: SHADES }, (_, shade) => (
          <span key={shade} className={classes.shade} data-shade={shade} data-loss={measure.isLoss}>
            {textOf(measure, shade * step)}
            {measure.isChance && shade * step > 0.999 ? '' : '+'}
          </span>
        ))}
      </div>
      <Group gap={6} wrap="nowrap">
        <div className={classes.scale}>
          <span className={classes.shade} data-impossible>
            {attack === 'shooting' ? '–' : '( )'}
          </span>
        </div>
        <Text size="xs" c="dimmed">
          {IMPOSSIBLE[attack]}
        </Text>
      </Group>
      <Text size="xs" c="dimmed">
        <GapMark /> Has rules that are not played as written
      </Text>
    </Group>
  );
}
