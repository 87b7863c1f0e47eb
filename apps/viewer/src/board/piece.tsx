import type { Point } from '@skald/client';
import { use, useLayoutEffect, useRef } from 'react';
import type { ReactNode } from 'react';
import type { Fighter } from '../games/game';
import classes from './board.module.css';
import { transformOf } from './motions';
import { Motions } from './scene';
import { TeamShape } from './teams';

/** No wider than pieces stand apart, so that a click never goes to a neighbour. */
const HANDLE = 'M-.6 -.55h1.2v1.2h-1.2z';

interface Props {
  readonly fighter: Fighter;
  readonly letters: string | undefined;
  readonly team: number;
  readonly centre: Point;
  /** How wide it is, in the board's units. Its children are drawn at a scale where that is 1. */
  readonly size: number;
  /** All that its drawing shows, in words. */
  readonly description: string;
  readonly rim?: string | undefined;
  readonly isSpent?: boolean;
  readonly isSelected: boolean;
  readonly aimed: 'possible' | 'chosen' | undefined;
  readonly onPress: () => void;
  readonly children?: ReactNode;
}

export function colorOfHealth(share: number): string {
  if (share > 0.5) return 'var(--health-high)';
  return share > 0.25 ? 'var(--health-middle)' : 'var(--health-low)';
}

export function aimAt(
  choice: object,
  aim: { readonly choice: object | undefined } | undefined,
): Props['aimed'] {
  return choice === aim?.choice ? 'chosen' : 'possible';
}

/** A fighter's drawing, and over it the button that stands for it, whose name says in words what the drawing shows. */
export function Piece(props: Props): ReactNode {
  const { fighter, centre, description, onPress } = props;
  const place = { transform: transformOf(centre, props.size) };
  const drawing = useRef<SVGGElement>(null);
  const motion = use(Motions).get(fighter.id);
  useLayoutEffect(() => {
    if (!motion) return;
    const { frames, milliseconds: duration, easing } = motion;
    const animation = drawing.current?.animate(frames, { duration, easing });
    return () => animation?.cancel();
  }, [motion]);
  return (
    <>
      <g ref={drawing} className={classes.piece} style={place} data-piece={fighter.id} aria-hidden>
        <Drawing {...props} />
      </g>
      <path
        className={classes.handle}
        style={place}
        d={HANDLE}
        role="button"
        tabIndex={0}
        aria-label={description}
        aria-pressed={props.isSelected}
        aria-current={fighter.isActive}
        data-fighter={fighter.id}
        onClick={onPress}
        onKeyDown={(event) => {
          if (event.key !== 'Enter' && event.key !== ' ') return;
          event.preventDefault();
          onPress();
        }}
      >
        <title>{description}</title>
      </path>
    </>
  );
}

function Drawing(props: Props): ReactNode {
  const { fighter } = props;
  const share = fighter.health / Math.max(1, fighter.maxHealth);
  return (
    <>
      <rect className={classes.focus} x={-0.7} y={-0.68} width={1.4} height={1.46} rx={0.14} />
      {fighter.isActive && (
        <path d="M-.18 -.84h.36L0 -.6z" fill="var(--gold)" stroke="var(--page)" strokeWidth={0.03} />
      )}
      {props.aimed && (
        <circle
          r={0.68}
          fill="none"
          stroke="var(--gold)"
          {...(props.aimed === 'chosen'
            ? { strokeWidth: 0.13 }
            : { strokeWidth: 0.05, strokeDasharray: '.12 .15' })}
        />
      )}
      <TeamShape team={props.team} stroke="var(--ink)" strokeWidth={props.rim ? 0.26 : 0.08} />
      {props.rim && <TeamShape team={props.team} stroke={props.rim} strokeWidth={0.15} />}
      {props.rim && (
        <TeamShape team={props.team} stroke="var(--ink)" strokeWidth={0.04} transform="scale(.9)" />
      )}
      {props.isSpent && <TeamShape team={props.team} fill="var(--page)" opacity={0.35} />}
      <Letters>{props.letters}</Letters>
      <rect x={-0.52} y={0.57} width={1.04} height={0.16} rx={0.06} fill="var(--ink)" />
      <rect
        className={classes.health}
        x={-0.49}
        y={0.6}
        width={0.98 * share}
        height={0.1}
        rx={0.04}
        fill={colorOfHealth(share)}
      />
      {props.children}
    </>
  );
}

export function Letters({ children = '' }: { readonly children: string | undefined }): ReactNode {
  return (
    <text fontSize={Math.min(0.4, 1.12 / Array.from(children).length)} fill="var(--ink)">
      {children}
    </text>
  );
}

/** A small lettered disc on a piece. */
export function Pip({
  x,
  y,
  color,
  children,
}: Point & Readonly<{ color: string; children: string }>): ReactNode {
  const width = Math.max(0.38, children.length * 0.16 + 0.12);
  return (
    <g transform={`translate(${x} ${y})`}>
      <rect
        x={-width / 2}
        y={-0.19}
        width={width}
        height={0.38}
        rx={0.19}
        fill="var(--page)"
        stroke={color}
        strokeWidth={0.035}
      />
      <text fontSize={0.24} fill={color}>
        {children}
      </text>
    </g>
  );
}
