import type { ReactNode } from 'react';
import classes from '../../board/board.module.css';
import type { Aim } from '../game';
import { squaresOf } from './ground';

/** The play panel has the same cells in a list, for the keyboard. */
export function AimedCells({ order, choice: chosen, choose }: Aim<'tactics'>): ReactNode {
  return order.choices.map(
    (choice) =>
      choice.at && (
        <path
          key={choice.label}
          d={squaresOf([choice.at], 0.06)}
          fill="var(--gold)"
          fillOpacity={choice === chosen ? 0.55 : 0.1}
          stroke="var(--gold)"
          strokeOpacity={choice === chosen ? 1 : 0.4}
          strokeWidth={choice === chosen ? 0.06 : 0.02}
          className={classes.aimable}
          data-cell={`${choice.at.x},${choice.at.y}`}
          onClick={() => choose(choice)}
        />
      ),
  );
}
