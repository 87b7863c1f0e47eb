import { Group, Text } from '@mantine/core';
import type { Estimate } from '@skald/client';
import type { ReactNode } from 'react';
import { TeamMark, useTeamColors } from '../board/teams';
import classes from './bars.module.css';

export interface Bar {
  readonly label: string;
  readonly team?: number;
  readonly value: number | Estimate;
  readonly text: string;
}

/** Labelled bars, each with its figure beside it, and its 95% interval where it is an estimate. */
export function Bars({
  label,
  bars,
  full,
}: Readonly<{ label: string; bars: readonly Bar[]; full?: number }>): ReactNode {
  const colorOf = useTeamColors();
  const end =
    full ??
    Math.max(Number.MIN_VALUE, ...bars.map(({ value }) => (typeof value === 'number' ? value : value.high)));
  const along = (value: number): string => `${(Math.max(0, value) / end) * 100}%`;
  return (
    <div className={classes.bars} role="table" aria-label={label}>
      {bars.map(({ label: name, team, value, text }, index) => (
        <div key={index} role="row">
          <Group gap={6} wrap="nowrap" miw={0} role="rowheader">
            {team !== undefined && <TeamMark team={team} />}
            <Text inherit truncate title={name}>
              {name}
            </Text>
          </Group>
          <div className={classes.rail} aria-hidden>
            <div
              className={classes.bar}
              style={{
                width: along(typeof value === 'number' ? value : value.value),
                background: team === undefined ? 'var(--edge)' : colorOf(team),
              }}
            />
            {typeof value !== 'number' && (
              <div
                className={classes.interval}
                style={{ left: along(value.low), width: along(value.high - Math.max(0, value.low)) }}
              />
            )}
          </div>
          <Text inherit ta="right" className="figure" role="cell">
            {text}
          </Text>
        </div>
      ))}
    </div>
  );
}
