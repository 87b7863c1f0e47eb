import type { Matchups } from '@skald/client';
import { IconAlertTriangle } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { GAPS_TITLE } from '../gaps/gap-list';
import { counted, figure } from '../shell/wording';
import classes from './heat-map.module.css';

export type ListedUnit = Matchups['attackers'][number];

export function GapMark(): ReactNode {
  return <IconAlertTriangle size={12} className={classes.gapMark} aria-hidden />;
}

export function UnitHeading({ unit }: { readonly unit: ListedUnit }): ReactNode {
  const { name, points, models, gaps } = unit;
  const remark = `${GAPS_TITLE}: ${gaps.map(({ rule }) => rule).join(', ')}`;
  // A long name is cut short, but never the number that tells it from its namesake.
  const [, stem = name, number] = /^(.*)( \d+)$/.exec(name) ?? [];
  return (
    <>
      <div title={`${name}, ${counted(models, 'model')}`}>
        {stem.length > 30 ? `${stem.slice(0, 28).trimEnd()}…` : stem}
        {number}
      </div>
      <div className={classes.facts}>
        {figure(points)} pts
        {gaps.length > 0 && (
          <span role="img" aria-label={remark} title={remark}>
            {' '}
            <GapMark />
            {gaps.length}
          </span>
        )}
      </div>
    </>
  );
}
