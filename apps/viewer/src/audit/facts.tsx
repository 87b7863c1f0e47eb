import { Fragment } from 'react';
import type { ReactNode } from 'react';
import classes from './audit.module.css';

/** Those that have nothing to say are left out. */
export function Facts({ of }: { readonly of: Readonly<Record<string, ReactNode>> }): ReactNode {
  return (
    <dl className={classes.facts}>
      {Object.entries(of)
        .filter(([, fact]) => Boolean(fact))
        .map(([name, fact]) => (
          <Fragment key={name}>
            <dt>{name}</dt>
            <dd>{fact}</dd>
          </Fragment>
        ))}
    </dl>
  );
}
