import type { Point } from '@skald/client';
import { useEffect, useRef } from 'react';
import type { MouseEvent, ReactNode } from 'react';

/** Where a click fell, in the board's own units. */
export function pointOf({ clientX, clientY, currentTarget }: MouseEvent<SVGGraphicsElement>): Point {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(currentTarget.getScreenCTM()?.inverse());
  return { x, y };
}

/** Marks where a free aim points, and keeps that in view on a board that is zoomed or partly covered. */
export function AimCursor({
  at: { x, y },
  size,
  isRefused,
}: Readonly<{ at: Point; size: number; isRefused: boolean }>): ReactNode {
  const mark = useRef<SVGPathElement>(null);
  useEffect(() => {
    mark.current?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }, [x, y]);
  return (
    <path
      ref={mark}
      d="M-.5 -.22V-.5H-.22M.22 -.5H.5V-.22M.5 .22V.5H.22M-.22 .5H-.5V.22"
      transform={`translate(${x} ${y}) scale(${size})`}
      fill="none"
      stroke={isRefused ? 'var(--harm)' : 'var(--gold)'}
      strokeWidth={0.09}
      pointerEvents="none"
      data-cursor
    />
  );
}
