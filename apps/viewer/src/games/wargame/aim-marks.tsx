import type { MouseEvent, ReactNode } from 'react';
import classes from '../../board/board.module.css';
import { AimCursor, pointOf } from '../../play/aim-cursor';
import type { Aim } from '../game';

type AimedGroundProps = Aim<'wargame'> & Readonly<{ table: { width: number; height: number }; size: number }>;

export function AimedGround({
  order: { freeAim, choices },
  choice: chosen,
  cursor,
  refusal,
  choose,
  pointAt,
  table,
  size,
}: AimedGroundProps): ReactNode {
  const { reach, area } = freeAim ?? {};
  const region = {
    fill: 'var(--gold)',
    fillOpacity: 0.1,
    stroke: 'var(--gold)',
    strokeWidth: 0.04 * size,
    className: classes.aimable,
    'data-aim': true,
    onClick: (event: MouseEvent<SVGGraphicsElement>) => pointAt(pointOf(event)),
  };
  return (
    <g>
      <clipPath id="table">
        <rect width={table.width} height={table.height} />
      </clipPath>
      {reach && (
        <circle cx={reach.from.x} cy={reach.from.y} r={reach.radius} clipPath="url(#table)" {...region} />
      )}
      {area && <rect {...area} {...region} />}
      {choices.map(
        (choice, index) =>
          choice.at && (
            <circle
              key={index}
              cx={choice.at.x}
              cy={choice.at.y}
              r={0.16 * size}
              fill="var(--gold)"
              className={classes.aimable}
              onClick={() => choose(choice)}
            />
          ),
      )}
      {chosen?.at && (
        <circle
          cx={chosen.at.x}
          cy={chosen.at.y}
          r={0.5 * size}
          {...region}
          fillOpacity={0.45}
          strokeWidth={0.08 * size}
          onClick={() => choose(chosen)}
        />
      )}
      {cursor && <AimCursor at={cursor} size={size} isRefused={refusal !== undefined} />}
    </g>
  );
}
