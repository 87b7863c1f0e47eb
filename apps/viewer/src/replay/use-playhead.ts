import { useReducedMotion } from '@mantine/hooks';
import type { Envelope } from '@skald/engine/rules';
import { useCallback, useEffect, useState } from 'react';
import { useLocation } from 'react-router';
import { lengthOf } from '../board/cues';
import type { Cue } from '../board/cues';
import { namesIn } from '../games/names';
import type { NameOf } from '../games/names';
import { useAddress, useWrittenAtRest } from '../shell/address';
import { liveStep, replayStep } from './pacing';

export const SPEEDS = [0.5, 1, 2, 4, 8];
/** For a game with no board, of which every event is only read. */
const PLAIN_EVENT_MS = 400;
/** A cue's length does not depend on its words. */
const ANY_NAMES = namesIn();

/** `following` stays with the latest event, whatever comes. */
type Mode = 'paused' | 'playing' | 'following';

export interface Playhead {
  readonly version: number;
  readonly mode: Mode;
  /** Whether it will go on by itself, now or when a live battle does. */
  readonly isRunning: boolean;
  /** How many times faster than usual the event on show is played. Undefined when nothing is to move. */
  readonly pace: number | undefined;
  readonly speed: number;
  readonly setSpeed: (speed: number) => void;
  /** Jumps. */
  readonly seek: (version: number) => void;
  /** Plays the next event alone. */
  readonly step: () => void;
  readonly play: () => void;
  readonly pause: () => void;
}

interface Place {
  readonly version: number;
  readonly mode: Mode;
  readonly pace?: number | undefined;
  /** When its event has had its time, by `performance.now`. */
  readonly until?: number;
}

/** The version on show and the speed, which are kept in the address. `head` is the latest there is, and a fight that `isLive` may go past it. */
export function usePlayhead<Event extends Pick<Envelope, 'type'>>(
  { events, head, isLive }: Readonly<{ events: readonly Event[]; head: number; isLive: boolean }>,
  cuesOf?: (event: Event, nameOf: NameOf) => readonly Cue[],
): Playhead {
  const [params, change] = useAddress();
  const inUrl = params.get('version');
  const speed = SPEEDS.find((one) => String(one) === params.get('speed')) ?? 1;
  const shouldPlay = useLocation().state === 'play';
  const isStill = useReducedMotion();
  const [place, setPlace] = useState<Place>(() =>
    /^[1-9]\d*$/.test(inUrl ?? '')
      ? { version: Math.min(Number(inUrl), head), mode: shouldPlay ? 'playing' : 'paused' }
      : { version: head, mode: 'following' },
  );
  const { version, mode, until = 0 } = place;
  const lengthAt = useCallback(
    (at: number): number => {
      const event = events[at - 1];
      return event && cuesOf ? lengthOf(cuesOf(event, ANY_NAMES)) : PLAIN_EVENT_MS;
    },
    [events, cuesOf],
  );

  useEffect(() => {
    if (mode === 'paused' || version >= head) return;
    function next(): Place {
      if (mode === 'following' && isStill) return { version: head, mode };
      const { holdMs, ...step } =
        mode === 'following' ? liveStep(version, head, lengthAt) : replayStep(version, speed, lengthAt);
      return { ...step, mode: step.version === head ? 'following' : mode, until: performance.now() + holdMs };
    }
    const timer = setTimeout(() => setPlace(next()), until - performance.now());
    return () => clearTimeout(timer);
  }, [version, mode, until, head, speed, isStill, lengthAt]);

  useWrittenAtRest('version', mode === 'following' ? null : String(version));

  const at = (to: number): Place =>
    to >= head ? { version: head, mode: 'following' } : { version: Math.max(1, to), mode: 'paused' };
  return {
    version,
    mode,
    isRunning: mode === 'playing' || (mode === 'following' && (version < head || isLive)),
    pace: isStill ? undefined : place.pace,
    speed,
    setSpeed: (to) => change({ speed: to === 1 ? null : String(to) }, { replace: true }),
    seek: (to) => setPlace(at(to)),
    step: () => setPlace({ ...at(version + 1), pace: speed }),
    play() {
      if (version < head) setPlace({ version, mode: 'playing' });
      else setPlace(isLive ? at(head) : { version: 1, mode: 'playing' });
    },
    pause: () => setPlace((now) => ({ ...now, mode: 'paused' })),
  };
}
