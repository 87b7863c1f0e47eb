import type { Point } from '@skald/client';
import { lengthOf } from './cues';
import type { Cue, CueOf } from './cues';

/** Where each piece is drawn, by its fighter's id. */
export type Places<Place extends Point = Point> = ReadonlyMap<string, Place>;

/** It ends where the piece is at rest, so cutting one short leaves the board right. */
export interface Motion {
  readonly frames: Keyframe[];
  readonly milliseconds: number;
  readonly easing: string;
}

/** In pieces' widths. It takes in a diagonal neighbour on a grid. */
const REACH = 2.2;
const LUNGE = 0.6;
const SHUFFLE_MS = 200;

export function transformOf({ x, y }: Point, size: number): string {
  return `translate(${x}px, ${y}px) scale(${size})`;
}

export function distanceBetween(from: Point, to: Point): number {
  return Math.hypot(to.x - from.x, to.y - from.y);
}

export function targetOf({ target }: CueOf<'strike'>, places: Places): Point | undefined {
  return typeof target === 'string' ? places.get(target) : target;
}

export function isLunge({ isRanged }: CueOf<'strike'>, from: Point, to: Point, size: number): boolean {
  return !(isRanged ?? distanceBetween(from, to) > REACH * size);
}

/** How the pieces get from one event to the next. One with no cue only makes room for its neighbours. */
export function motionsOf(
  cues: readonly Cue[],
  before: Places,
  after: Places,
  size: number,
): Map<string, Motion> {
  const motions = new Map<string, Motion>();
  for (const [id, place] of after) {
    const from = before.get(id) ?? place;
    if (distanceBetween(from, place) === 0) continue;
    motions.set(id, { frames: along([from, place], size), milliseconds: SHUFFLE_MS, easing: 'ease-out' });
  }
  for (const cue of cues) {
    if (!('id' in cue)) continue;
    const place = after.get(cue.id);
    const motion = place && motionOf(cue, before.get(cue.id) ?? place, place, after, size);
    if (motion) motions.set(cue.id, { ...motion, milliseconds: lengthOf([cue]) });
  }
  return motions;
}

function motionOf(
  cue: Cue,
  from: Point,
  place: Point,
  places: Places,
  size: number,
): Omit<Motion, 'milliseconds'> | undefined {
  const aside = (x: number, y: number, scale = 1): Keyframe => ({
    transform: transformOf({ x: place.x + x * size, y: place.y + y * size }, size * scale),
  });
  const rest = aside(0, 0);
  switch (cue.kind) {
    case 'move': {
      if (cue.manner !== 'leap') {
        const frames = along([from, ...cue.path.slice(0, -1), place], size);
        return { frames, easing: cue.manner === 'forced' ? 'ease-out' : 'cubic-bezier(.3, .1, .7, .9)' };
      }
      const top = aside((from.x - place.x) / size / 2, (from.y - place.y) / size / 2 - 0.5, 1.45);
      return { frames: [{ transform: transformOf(from, size) }, top, rest], easing: 'ease-in-out' };
    }
    case 'strike': {
      const to = targetOf(cue, places);
      const distance = to ? distanceBetween(place, to) : 0;
      if (!to || distance === 0) return undefined;
      const forward = (by: number): Keyframe =>
        aside(((to.x - place.x) / distance) * by, ((to.y - place.y) / distance) * by);
      const frames = isLunge(cue, place, to, size)
        ? [rest, { ...forward(-0.2), offset: 0.35 }, { ...forward(LUNGE), offset: 0.65 }, rest]
        : [rest, { ...forward(-0.16), offset: 0.15 }, rest];
      return { frames, easing: 'ease-in-out' };
    }
    case 'hurt':
      return {
        frames: [aside(0, 0, 0.88), aside(-0.14, 0), aside(0.11, 0), aside(-0.06, 0), aside(0.02, 0), rest],
        easing: 'ease-out',
      };
    case 'enter':
      return { frames: [{ ...aside(0, -0.5, 1.5), opacity: 0 }, rest], easing: 'ease-out' };
    default:
      return undefined;
  }
}

/** Through every point, at an even speed. */
function along(points: readonly Point[], size: number): Keyframe[] {
  let covered = 0;
  const marks = points.map((point, index) => ({
    point,
    distance: (covered += distanceBetween(points[index - 1] ?? point, point)),
  }));
  return marks.map(({ point, distance }) => ({
    transform: transformOf(point, size),
    offset: covered === 0 ? null : distance / covered,
  }));
}
