import type { Point } from '@skald/client';
import type { ReactNode } from 'react';
import classes from './board.module.css';

/** `size` is that of a piece, so that marks look the same on any board. */
interface Sized {
  readonly size: number;
}

export function Trail({
  points,
  size,
  color,
}: Sized & Readonly<{ points: readonly Point[]; color: string }>): ReactNode {
  const [start] = points;
  return (
    <g pointerEvents="none" data-mark="move">
      <polyline
        points={points.map(({ x, y }) => `${x},${y}`).join(' ')}
        fill="none"
        stroke={color}
        strokeWidth={0.1 * size}
        strokeDasharray={`0 ${0.2 * size}`}
        strokeLinecap="round"
      />
      {start && <circle cx={start.x} cy={start.y} r={0.14 * size} fill={color} />}
    </g>
  );
}

/** Chevrons along the way that someone was pushed or pulled. */
export function Shove({
  points,
  size,
  color,
}: Sized & Readonly<{ points: readonly Point[]; color: string }>): ReactNode {
  return (
    <g pointerEvents="none" data-mark="shove" fill="none" stroke={color} strokeLinecap="round">
      {points.map((from, index) => {
        const to = points[index + 1];
        return (
          to && (
            <path
              key={index}
              transform={`translate(${from.x} ${from.y}) rotate(${angleOf(from, to)}) scale(${size})`}
              d="M-.1 -.3l.26 .3l-.26 .3M.26 -.3l.26 .3l-.26 .3"
              strokeWidth={0.08}
            />
          )
        );
      })}
    </g>
  );
}

export function angleOf(from: Point, to: Point): number {
  return (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
}

/** An arrow from the edge of one piece to the edge of another. */
export function Blow({
  from,
  to,
  size,
  color,
}: Sized & Readonly<{ from: Point; to: Point; color: string }>): ReactNode {
  const length = Math.hypot(to.x - from.x, to.y - from.y) / size;
  if (length === 0) return null;
  const tip = Math.max(length - 0.45, length * 0.6);
  const tail = Math.min(0.5, tip - 0.3);
  return (
    <path
      transform={`translate(${from.x} ${from.y}) rotate(${angleOf(from, to)}) scale(${size})`}
      d={`M${tail} -.035H${tip - 0.28}v-.12L${tip} 0l-.28 .155v-.12H${tail}z`}
      fill={color}
      stroke="var(--page)"
      strokeWidth={0.02}
      pointerEvents="none"
      data-mark="attack"
    />
  );
}

/** Text that stays legible over anything. */
export function Lettering(props: Point & Sized & Readonly<{ color: string; children: string }>): ReactNode {
  return (
    <text
      transform={`translate(${props.x} ${props.y}) scale(${props.size})`}
      fontSize={1}
      strokeWidth={0.3}
      fill={props.color}
      className={classes.lettering}
    >
      {props.children}
    </text>
  );
}

/** What a turn has come to for one piece. It sits on the piece itself, so that in a crowd it is nobody else's. */
export function Tally(props: Point & Sized & Readonly<{ color: string; children: string }>): ReactNode {
  const width = props.children.length * 0.23 + 0.2;
  return (
    <g
      transform={`translate(${props.x} ${props.y - 0.46 * props.size}) scale(${props.size})`}
      pointerEvents="none"
    >
      <rect
        x={-width / 2}
        y={-0.23}
        width={width}
        height={0.46}
        rx={0.14}
        fill={props.color}
        stroke="var(--page)"
        strokeWidth={0.04}
      />
      <text fontSize={0.4} fill="var(--page)">
        {props.children}
      </text>
    </g>
  );
}

/** Where a fighter fell. */
export function Cross({
  size,
  color,
  opacity = 0.7,
}: Sized & Readonly<{ color: string; opacity?: number }>): ReactNode {
  return (
    <path
      transform={`scale(${size})`}
      d="M-.22 -.22l.44 .44m0 -.44l-.44 .44"
      stroke={color}
      strokeWidth={0.12}
      strokeLinecap="round"
      opacity={opacity}
    />
  );
}

export function Hatching({
  id,
  color,
  gap,
  angle = 45,
}: Readonly<{ id: string; color: string; gap: number; angle?: number }>): ReactNode {
  return (
    <pattern
      id={id}
      width={gap}
      height={gap}
      patternUnits="userSpaceOnUse"
      patternTransform={`rotate(${angle})`}
    >
      <rect width={gap / 4} height={gap} fill={color} />
    </pattern>
  );
}
