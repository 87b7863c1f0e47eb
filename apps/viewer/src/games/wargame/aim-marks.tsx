import type { Action, Point, State } from '@skald/client';
import { legalRegion, placingOf } from '@skald/wargame';
import type { Battle } from '@skald/wargame';
import { useMemo } from 'react';
import type { MouseEvent, ReactNode } from 'react';
import classes from '../../board/board.module.css';
import { Trail } from '../../board/marks';
import { AimCursor, pointOf } from '../../play/aim-cursor';
import type { Aim } from '../game';
import { pathsOf } from './region-paths';
import { findUnit } from './units';
import { useBattle, usePreview } from './use-battle';

const GOLD = 'var(--gold)';

interface Props {
  readonly aim: Aim<'wargame'>;
  readonly size: number;
}

/** Where an order may be aimed, where it is, and the way there. */
export function AimedGround({ state, aim, size }: Props & { readonly state: State<'wargame'> }): ReactNode {
  const { order, choice: chosen, cursor, refusal, choose } = aim;
  const battle = useBattle(state);
  const { route, power } = usePreview(battle, aim.command);
  const points = route?.points ?? (power && 'points' in power ? power.points : undefined);
  return (
    <g>
      {order.freeAim && <LegalGround battle={battle} aim={aim} size={size} />}
      {order.choices.map(
        (choice, index) =>
          choice.at && (
            <circle
              key={index}
              cx={choice.at.x}
              cy={choice.at.y}
              r={0.16 * size}
              fill={GOLD}
              className={classes.aimable}
              onClick={() => choose(choice)}
            />
          ),
      )}
      {points && <Route points={points} size={size} color={route?.danger ? 'var(--harm)' : GOLD} />}
      {targetsOf(state, aim.command).map((line, index) => (
        <Trail key={index} points={line} size={size} color="var(--magic)" />
      ))}
      {cursor && <AimCursor at={cursor} size={size} isRefused={refusal !== undefined} />}
      {chosen?.at && (
        <circle
          cx={chosen.at.x}
          cy={chosen.at.y}
          r={0.3 * size}
          fill={GOLD}
          fillOpacity={0.6}
          pointerEvents="none"
        />
      )}
    </g>
  );
}

/** A line from the caster to each target of a spell. */
function targetsOf(state: State<'wargame'>, command: Action<'wargame'> | undefined): Point[][] {
  if (command?.type !== 'cast') return [];
  const { unitId, targetId, moreTargetIds = [] } = command;
  return [targetId, ...moreTargetIds].map((id) =>
    [unitId, id].flatMap((end) => findUnit(state, end)?.position ?? []),
  );
}

/** The legal points are lit. The rest of the table takes a click too, so that it can say why not. */
function LegalGround({
  battle,
  aim: { order, pointAt },
  size,
}: Props & { readonly battle: Battle }): ReactNode {
  const { table } = battle.state;
  const paths = useMemo(() => {
    const placing = order.choices[0] && placingOf(battle, order.choices[0].command);
    return placing && pathsOf(legalRegion(battle.state.table, placing));
  }, [battle, order]);
  return (
    <g onClick={(event: MouseEvent<SVGGraphicsElement>) => pointAt(pointOf(event))}>
      <rect width={table.width} height={table.height} fill="transparent" cursor="not-allowed" />
      <path d={paths?.area} fill={GOLD} fillOpacity={0.2} className={classes.aimable} data-aim />
      <path d={paths?.outline} fill="none" stroke={GOLD} strokeWidth={0.04 * size} pointerEvents="none" />
    </g>
  );
}

function Route({
  points,
  size,
  color,
}: Readonly<{ points: readonly Point[]; size: number; color: string }>): ReactNode {
  return (
    <polyline
      points={points.map(({ x, y }) => `${x},${y}`).join(' ')}
      fill="none"
      stroke={color}
      strokeWidth={0.12 * size}
      strokeLinecap="round"
      strokeLinejoin="round"
      pointerEvents="none"
      data-preview="route"
    />
  );
}
