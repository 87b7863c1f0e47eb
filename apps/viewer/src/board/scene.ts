import type { Point } from '@skald/client';
import { createContext, useState } from 'react';
import type { Cue } from './cues';
import { motionsOf, targetOf } from './motions';
import type { Motion, Places } from './motions';

/** At the highest speed, no more than this many are ever fading at once. A hidden tab ends none. */
const MAX_EFFECTS = 24;

/** A piece, or the place where its fighter fell. */
export interface Figure extends Point {
  readonly team: number;
  readonly letters: string | undefined;
}

/** The event on show. */
export interface Scene {
  readonly version: number;
  readonly cues: readonly Cue[];
  /** How many times faster than usual it is played. Undefined when it was jumped to, or nothing may move. */
  readonly pace: number | undefined;
  readonly figures: Places<Figure>;
  /** How wide a piece is, in the board's units. */
  readonly size: number;
}

/** The part of a scene that comes of the last of a turn's events. */
export function momentOf<Event extends { readonly version: number }>(
  { turn, pace }: Readonly<{ turn: readonly Event[]; pace: number | undefined }>,
  cuesOf: (event: Event) => readonly Cue[],
): Pick<Scene, 'version' | 'cues' | 'pace'> {
  const event = turn.at(-1);
  return { version: event?.version ?? 0, cues: event ? cuesOf(event) : [], pace };
}

/** A cue that is being drawn. It may outlast its event, so it keeps the places that it began with. */
export interface Effect {
  readonly key: string;
  readonly cue: Cue;
  readonly pace: number;
  readonly on: Figure | undefined;
  readonly target: Point | undefined;
}

interface Playing {
  readonly effects: readonly Effect[];
  readonly motions: ReadonlyMap<string, Motion>;
}

const STILL: Playing = { effects: [], motions: new Map() };

export const Motions = createContext(STILL.motions);

/** What is in motion over a board that is always drawn at rest. A jump along the timeline drops all of it. */
export function usePlaying(scene: Scene): [Playing, end: (effect: Effect) => void] {
  const [shown, setShown] = useState({ scene, ...STILL });
  if (shown.scene.version !== scene.version || shown.scene.size !== scene.size) {
    setShown({ scene, ...playingAfter(shown.scene, shown.effects, scene) });
  }
  const end = (ended: Effect): void =>
    setShown((now) => ({ ...now, effects: now.effects.filter((effect) => effect !== ended) }));
  return [shown, end];
}

function playingAfter(before: Scene, fading: readonly Effect[], scene: Scene): Playing {
  const { version, cues, pace, figures, size } = scene;
  if (pace === undefined || version <= before.version) return STILL;
  const begun = cues.map((cue, index): Effect => {
    // One who falls or leaves is no longer drawn where it was.
    const places = cue.kind === 'fall' ? [before.figures, figures] : [figures, before.figures];
    return {
      key: `${version} ${index}`,
      cue,
      pace,
      on: 'id' in cue ? places.map((all) => all.get(cue.id)).find(Boolean) : undefined,
      target: cue.kind === 'strike' ? targetOf(cue, figures) : undefined,
    };
  });
  const motions = [...motionsOf(cues, before.figures, figures, size)].map(
    ([id, motion]) => [id, { ...motion, milliseconds: motion.milliseconds / pace }] as const,
  );
  return { effects: [...fading, ...begun].slice(-MAX_EFFECTS), motions: new Map(motions) };
}
