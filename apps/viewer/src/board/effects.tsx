import { clamp } from '@mantine/hooks';
import type { CSSProperties, ReactNode } from 'react';
import { signed } from '../shell/wording';
import { lengthOf } from './cues';
import type { CueOf } from './cues';
import classes from './effects.module.css';
import { angleOf, Lettering } from './marks';
import { distanceBetween, isLunge } from './motions';
import { Letters } from './piece';
import type { Effect, Figure } from './scene';
import { TeamShape } from './teams';

/** Words and numbers are played no faster than this, so that they can still be read. */
const MAX_READING_PACE = 2;
const SPARKS = [10, 62, 118, 165, 215, 268, 320];
const RIPPLE_MS = 70;
const LETTER_WIDTH = 0.27;

interface Props {
  readonly effects: readonly Effect[];
  readonly onEnd: (effect: Effect) => void;
}

/** The widths of a piece and of the board. */
type Scale = Readonly<{ size: number; width: number }>;

/** The timing that effects.module.css reads. */
function timingOf({ cue, pace }: Effect): CSSProperties {
  return {
    '--beat': `${lengthOf([cue]) / pace}ms`,
    '--reading': `${1000 / Math.min(pace, MAX_READING_PACE)}ms`,
  } as CSSProperties;
}

/** What passes over the board as events are played. The log says the same in words. */
export function Effects({ effects, size, width, onEnd }: Props & Scale): ReactNode {
  return (
    <g pointerEvents="none" aria-hidden>
      {effects.map((effect) => (
        <g
          key={effect.key}
          className={classes.effect}
          style={timingOf(effect)}
          data-effect={effect.cue.kind}
          onAnimationEnd={({ target, currentTarget }) => target === currentTarget && onEnd(effect)}
        >
          {effect.cue.kind === 'spread' && <Spread {...effect.cue} pace={effect.pace} />}
          {effect.on && (
            <g transform={`translate(${effect.on.x} ${effect.on.y}) scale(${size})`}>
              <OnFigure effect={effect} on={effect.on} size={size} width={width} />
            </g>
          )}
        </g>
      ))}
    </g>
  );
}

/** Drawn about the origin, at a scale where a piece is 1 across. */
function OnFigure({ effect, on, size, width }: Scale & Readonly<{ effect: Effect; on: Figure }>): ReactNode {
  const { cue, target } = effect;
  switch (cue.kind) {
    case 'strike': {
      if (!target) return null;
      const range = distanceBetween(on, target) / size;
      return (
        <g transform={`rotate(${angleOf(on, target)})`} fill={cue.color}>
          {isLunge(cue, on, target, size) ? (
            <g transform={`translate(${range} 0)`}>
              <path className={classes.slash} d="M-.3 -.75q.85 .75 0 1.5q.45 -.75 0 -1.5z" />
            </g>
          ) : (
            <g className={classes.missile} style={{ '--range': `${range}px` } as CSSProperties}>
              <path d="M0 -.15L-1.2 0L0 .15z" opacity={0.5} />
              <circle r={0.17} stroke="var(--page)" strokeWidth={0.04} />
            </g>
          )}
        </g>
      );
    }
    case 'hurt':
      return (
        <>
          <TeamShape team={on.team} className={classes.flash} />
          {SPARKS.map((angle) => (
            <g key={angle} transform={`rotate(${angle})`}>
              <path className={classes.spark} d="M.4 0l.1 -.06L.8 0l-.3 .06z" />
            </g>
          ))}
          <g className={classes.number}>
            <Lettering x={0} y={0} size={0.85} color="var(--hurt)">
              {signed(-cue.amount)}
            </Lettering>
          </g>
        </>
      );
    case 'say': {
      // It is kept within the board's sides.
      const half = (cue.text.length * LETTER_WIDTH) / 2;
      const x = clamp(0, half - on.x / size, (width - on.x) / size - half);
      return (
        <g className={classes.word}>
          <Lettering x={x} y={0} size={0.5} color={cue.color}>
            {cue.text}
          </Lettering>
        </g>
      );
    }
    case 'pulse':
      return <circle className={classes.ring} r={0.55} stroke={cue.color} />;
    case 'fall':
      return (
        <>
          <circle className={classes.ring} r={0.55} stroke="var(--harm)" />
          <g className={classes.topple}>
            <TeamShape team={on.team} stroke="var(--ink)" strokeWidth={0.08} />
            <Letters>{on.letters}</Letters>
          </g>
        </>
      );
    default:
      return null;
  }
}

function Spread({ from, squares, color, pace }: CueOf<'spread'> & { readonly pace: number }): ReactNode {
  return squares.map((square, index) => (
    <rect
      key={index}
      className={classes.square}
      style={{ animationDelay: `${(distanceBetween(from, square) * RIPPLE_MS) / pace}ms` }}
      x={square.x}
      y={square.y}
      width={1}
      height={1}
      fill={color}
    />
  ));
}

/** The latest announcement that is being played, or else that of the event on show, which stays. */
export function Banner({
  effects,
  standing,
}: Pick<Props, 'effects'> & { readonly standing: CueOf<'announce'> | undefined }): ReactNode {
  const played = effects.findLast(({ cue }) => cue.kind === 'announce');
  const cue = played?.cue.kind === 'announce' ? played.cue : standing;
  if (!cue) return null;
  return (
    <div
      key={played?.key}
      className={classes.banner}
      style={{ ...(played && timingOf(played)), color: cue.color }}
      data-banner={played ? 'played' : 'standing'}
      aria-hidden
    >
      {cue.detail !== undefined && <span className="eyebrow">{cue.detail}</span>}
      <strong>{cue.title}</strong>
    </div>
  );
}
