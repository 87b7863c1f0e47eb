import type { MatchupCell, Matchups } from '@skald/client';
import { memo, useRef, useState } from 'react';
import type { KeyboardEvent, ReactNode } from 'react';
import classes from './heat-map.module.css';
import { shadeOf, stepFor } from './heat-scale';
import { Legend } from './legend';
import { IMPOSSIBLE, textOf } from './measures';
import type { Attack, Measure } from './measures';
import { UnitHeading } from './unit-heading';
import type { ListedUnit } from './unit-heading';

const CHANCE_STEP = 0.2;

export interface Pair {
  readonly attacker: ListedUnit;
  readonly defender: ListedUnit;
  readonly matchup: MatchupCell;
}

interface Props {
  readonly table: Matchups;
  readonly attack: Attack;
  readonly measure: Measure;
  readonly onOpen: (pair: Pair) => void;
}

interface Place {
  readonly row: number;
  readonly column: number;
}

/** Attackers by defenders. It is one stop for Tab, and the arrow keys move within it. */
export const HeatMap = memo(function HeatMap(props: Props): ReactNode {
  const { table, attack, measure } = props;
  const { attackers, defenders, matchups } = table;
  const body = useRef<HTMLTableSectionElement>(null);
  const [focus, setFocus] = useState<Place>({ row: 0, column: 0 });
  const finest = measure.isChance ? 0.01 : 10 ** -measure.decimals;
  const values = matchups.flatMap((cell) => (cell[attack].possible ? (measure.of(cell) ?? []) : []));
  const step = measure.isChance ? CHANCE_STEP : stepFor(values, finest);

  function moveFocus(event: KeyboardEvent): void {
    const to = placeAfter(event.key, focus, defenders.length);
    if (!to || event.altKey || event.metaKey) return;
    event.preventDefault();
    const cell = body.current?.rows[to.row]?.querySelectorAll('button')[to.column];
    cell?.focus({ preventScroll: true });
    // Focusing alone would leave a cell under the fixed headings.
    cell?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }

  return (
    <>
      <Legend attack={attack} measure={measure} step={step} />
      <div className={classes.scroller}>
        <table className={classes.table} role="grid" aria-label={measure.label}>
          <thead>
            <tr>
              <td className={classes.corner}>
                <div>Defenders →</div>
                <div>Attackers ↓</div>
              </td>
              {defenders.map((unit) => (
                <th key={unit.id} scope="col">
                  <UnitHeading unit={unit} />
                </th>
              ))}
            </tr>
          </thead>
          <tbody ref={body} onKeyDown={moveFocus}>
            {attackers.map((attacker, row) => (
              <Row
                key={attacker.id}
                {...props}
                {...{ attacker, row, step, finest }}
                tabStop={focus.row === row ? focus.column : undefined}
                onFocus={setFocus}
              />
            ))}
          </tbody>
        </table>
      </div>
    </>
  );
});

function placeAfter(key: string, { row, column }: Place, columns: number): Place | undefined {
  const places: Partial<Record<string, Place>> = {
    ArrowUp: { row: row - 1, column },
    ArrowDown: { row: row + 1, column },
    ArrowLeft: { row, column: column - 1 },
    ArrowRight: { row, column: column + 1 },
    Home: { row, column: 0 },
    End: { row, column: columns - 1 },
  };
  return places[key];
}

interface RowProps extends Props {
  readonly attacker: ListedUnit;
  readonly row: number;
  readonly step: number;
  readonly finest: number;
  /** The column that Tab comes to, if it is in this row. */
  readonly tabStop: number | undefined;
  readonly onFocus: (place: Place) => void;
}

/** Memoised, so that a key press draws two rows again and not thousands of cells. */
const Row = memo(function Row(props: RowProps): ReactNode {
  const { table, attack, measure, attacker, row } = props;
  return (
    <tr>
      <th scope="row">
        <UnitHeading unit={attacker} />
      </th>
      {table.defenders.map((defender, column) => {
        const matchup = table.matchups[row * table.defenders.length + column];
        if (!matchup) return null;
        const { possible } = matchup[attack];
        const value = measure.of(matchup);
        const text = textOf(measure, value);
        // A charge that cannot be made still has its figures, and such a shot has none.
        const shown = possible ? text : attack === 'charge' ? `(${text})` : '–';
        const spoken = possible ? text : `${shown} ${IMPOSSIBLE[attack]}`;
        return (
          <td key={defender.id}>
            <button
              type="button"
              className={classes.shade}
              data-shade={possible && value !== null ? shadeOf(value, props.step, props.finest) : undefined}
              data-loss={measure.isLoss}
              data-impossible={possible ? undefined : true}
              aria-label={`${attacker.name} against ${defender.name}: ${spoken}`}
              aria-haspopup="dialog"
              tabIndex={props.tabStop === column ? 0 : -1}
              onFocus={() => props.onFocus({ row, column })}
              onClick={() => props.onOpen({ attacker, defender, matchup })}
            >
              {shown}
            </button>
          </td>
        );
      })}
    </tr>
  );
});
