import type { Point } from '@skald/client';

/** What an event looks like as it is played, in terms that know no ruleset. `id` is the fighter that it is seen on. */
export type Cue = Readonly<
  /** `path` leaves out the start. `steps` is its length, in strides of about a piece's width. */
  | { kind: 'move'; id: string; path: readonly Point[]; steps: number; manner: 'walk' | 'leap' | 'forced' }
  /** A lunge at a target within reach, and otherwise a missile. A target is a fighter's id, or a place. */
  | { kind: 'strike'; id: string; target: string | Point; color: string; isRanged?: boolean }
  | { kind: 'hurt'; id: string; amount: number }
  | { kind: 'say'; id: string; text: string; color: string }
  | { kind: 'pulse'; id: string; color: string }
  | { kind: 'enter'; id: string }
  | { kind: 'fall'; id: string }
  /** Squares of one unit light up, outwards from a point. */
  | { kind: 'spread'; from: Point; squares: readonly Point[]; color: string }
  | { kind: 'announce'; title: string; detail?: string; color: string }
>;

export type CueOf<Kind extends Cue['kind']> = Extract<Cue, { kind: Kind }>;

/** How long each holds the timeline, in milliseconds at the usual speed. What it leaves on the board may fade later. */
const LENGTHS = {
  strike: 380,
  hurt: 520,
  say: 420,
  pulse: 320,
  enter: 300,
  fall: 700,
  spread: 700,
  announce: 900,
};
const MOVE = { start: 80, step: 150, longest: 1100 };

/** Cues of one event are played together. It is 0 when there are none. */
export function lengthOf(cues: readonly Cue[]): number {
  const lengths = cues.map((cue) => {
    if (cue.kind !== 'move') return LENGTHS[cue.kind];
    return Math.min(MOVE.longest, MOVE.start + cue.steps * MOVE.step * (cue.manner === 'walk' ? 1 : 0.6));
  });
  return Math.max(0, ...lengths);
}
