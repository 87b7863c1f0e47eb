import type { Cell, State } from '@skald/client';
import type { ActionPreview, MovePreview, Reached } from '@skald/tactics';
import type { MouseEvent, ReactNode } from 'react';
import classes from '../../board/board.module.css';
import { AimCursor, pointOf } from '../../play/aim-cursor';
import type { Aim } from '../game';
import { centreOf, outlineOf, squaresOf } from './cells';
import { findCombatant } from './combatants';
import { usePreview } from './use-preview';

interface Props extends Aim<'tactics'> {
  readonly state: State<'tactics'>;
}

/** The cells that an order can be aimed at, and what it would do where it is aimed now. */
export function AimedCells({ state, order, command, cursor, refusal, choose, pointAt }: Props): ReactNode {
  const preview = usePreview(state, command);
  function pointAtCell(event: MouseEvent<SVGGraphicsElement>): void {
    const { x, y } = pointOf(event);
    pointAt({ x: Math.floor(x), y: Math.floor(y) });
  }
  return (
    <>
      {order.freeAim && (
        <rect width={state.grid.width} height={state.grid.height} fill="transparent" onClick={pointAtCell} />
      )}
      {order.choices.map(
        (choice) =>
          choice.at && (
            <path
              key={choice.label}
              d={squaresOf([choice.at], 0.06)}
              fill="var(--gold)"
              fillOpacity={0.07}
              stroke="var(--gold)"
              strokeOpacity={0.4}
              strokeWidth={0.02}
              className={classes.aimable}
              data-cell={`${choice.at.x},${choice.at.y}`}
              onClick={() => choose(choice)}
            />
          ),
      )}
      <g pointerEvents="none">
        {preview && ('path' in preview ? <Route {...preview} /> : <Footprint state={state} {...preview} />)}
      </g>
      {cursor && <AimCursor at={centreOf(cursor)} size={0.94} isRefused={refusal !== undefined} />}
    </>
  );
}

function Route({ from, path, zones, reactions }: MovePreview): ReactNode {
  const points = [from, ...path].map(centreOf);
  const dangers = [...zones.filter(({ isHarmful }) => isHarmful), ...reactions].map(({ at }) => at);
  return (
    <>
      <path
        d={squaresOf(dangers, 0.08)}
        fill="var(--harm)"
        fillOpacity={0.35}
        stroke="var(--harm)"
        strokeWidth={0.06}
        data-preview="danger"
      />
      <polyline
        points={points.map(({ x, y }) => `${x},${y}`).join(' ')}
        fill="none"
        stroke="var(--gold)"
        strokeWidth={0.1}
        strokeLinejoin="round"
        data-preview="route"
      />
      {points.slice(1).map(({ x, y }, index) => (
        <circle key={index} cx={x} cy={y} r={index === path.length - 1 ? 0.22 : 0.11} fill="var(--gold)" />
      ))}
    </>
  );
}

function Footprint({
  state,
  cells,
  reached,
  isHostile,
  zones,
  landing,
}: ActionPreview & Pick<Props, 'state'>): ReactNode {
  const areas = [cells, ...zones.map(({ zone }) => zone.cells)].filter((area) => area.length > 0);
  const harmed = [
    ...(isHostile ? reached : []),
    ...zones.flatMap(({ caught }) => caught.filter(({ isHarmed }) => isHarmed)),
  ];
  const cellsUnder = (those: readonly Reached[]): Cell[] =>
    those.flatMap(({ id }) => findCombatant(state, id)?.position ?? []);
  return (
    <>
      {areas.map((area, index) => (
        <g key={index}>
          <path d={squaresOf(area)} fill="var(--gold)" fillOpacity={0.38} data-preview="area" />
          <path d={outlineOf(area)} stroke="var(--gold)" strokeWidth={0.07} strokeLinecap="square" />
        </g>
      ))}
      <path
        d={squaresOf(cellsUnder(harmed.filter(({ isAlly }) => isAlly)), 0.04)}
        fill="var(--harm)"
        fillOpacity={0.7}
        stroke="var(--harm)"
        strokeWidth={0.08}
        data-preview="danger"
      />
      {landing && (
        <circle
          cx={landing.x + 0.5}
          cy={landing.y + 0.5}
          r={0.3}
          fill="none"
          stroke="var(--gold)"
          strokeWidth={0.08}
          strokeDasharray=".14 .1"
          data-preview="landing"
        />
      )}
    </>
  );
}
