import type { DieReport } from '@skald/client';
import { fairCountsOf } from '@skald/engine/reports/fair-counts';
import type { ReactNode } from 'react';
import { figure } from '../shell/wording';
import classes from './audit.module.css';
import { FigureTable } from './figure-table';

const MAX_LABELS = 12;

/** How often each face came up, against what a fair die would do. */
export function FacesChart({ die }: { readonly die: DieReport }): ReactNode {
  const faces = fairCountsOf(die).map((fair, index) => ({
    ...fair,
    name: fair.first === fair.last ? String(fair.first) : `${fair.first}–${fair.last}`,
    rolls: die.faces[index] ?? 0,
  }));
  const tallest = Math.max(1, ...faces.flatMap(({ rolls, high }) => [rolls, high]));
  const up = (rolls: number): string => `${(rolls / tallest) * 100}%`;
  const outside = faces.filter(({ rolls, low, high }) => rolls < low || rolls > high).length;
  const labelEvery = Math.ceil(faces.length / MAX_LABELS);
  return (
    <>
      <div
        className={classes.faces}
        role="img"
        aria-label={`The faces of the d${die.sides}: ${outside} of ${faces.length} are outside a fair die’s range`}
      >
        <span className={classes.top}>{figure(tallest)}</span>
        {faces.map(({ name, first, rolls, low, high }, index) => (
          <div key={name} title={`${name}: ${figure(rolls)}`}>
            <div className={classes.bar} style={{ height: up(rolls) }} />
            <div className={classes.fair} style={{ bottom: up(low), height: up(high - low) }} />
            {index % labelEvery === 0 && <span>{first}</span>}
          </div>
        ))}
      </div>
      <FigureTable
        label={`The faces of the d${die.sides}`}
        isFolded
        columns={['Face', 'Rolls', 'Expected', 'A fair range']}
        rows={faces.map(({ name, rolls, expected, low, high }) => [
          name,
          figure(rolls),
          figure(expected, 1),
          `${figure(low)} to ${figure(high)}`,
        ])}
      />
    </>
  );
}
