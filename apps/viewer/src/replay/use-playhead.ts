import { useReducedMotion } from '@mantine/hooks';
import { useEffect, useState } from 'react';
import { useLocation } from 'react-router';
import { ADDRESS_REST_MS, useAddress } from '../shell/address';

export const SPEEDS = [0.5, 1, 2, 4, 8];
const EVENT_MS = 500;
/** Live events are shown in a quick run, so that a bot's turn can be seen and is not waited for. */
const LIVE_EVENT_MS = 90;
const LIVE_STEPS = 12;

/** `following` stays with the latest event, whatever comes. */
type Mode = 'paused' | 'playing' | 'following';

export interface Playhead {
  readonly version: number;
  readonly mode: Mode;
  readonly speed: number;
  readonly setSpeed: (speed: number) => void;
  readonly seek: (version: number) => void;
  readonly play: () => void;
  readonly pause: () => void;
}

/** The version on show, which is kept in the URL. `head` is the latest there is. */
export function usePlayhead(head: number): Playhead {
  const [params, change] = useAddress();
  const inUrl = params.get('version');
  const shouldPlay = useLocation().state === 'play';
  const isStill = useReducedMotion();
  const [speed, setSpeed] = useState(1);
  const [{ version, mode }, setPlace] = useState<{ version: number; mode: Mode }>(() =>
    /^[1-9]\d*$/.test(inUrl ?? '')
      ? { version: Math.min(Number(inUrl), head), mode: shouldPlay ? 'playing' : 'paused' }
      : { version: head, mode: 'following' },
  );

  useEffect(() => {
    if (mode === 'paused' || version >= head) return;
    const stride = isStill ? head - version : Math.ceil((head - version) / LIVE_STEPS);
    const next = version + (mode === 'following' ? stride : 1);
    const timer = setTimeout(
      () => setPlace({ version: next, mode: next === head ? 'following' : mode }),
      mode === 'following' ? LIVE_EVENT_MS : EVENT_MS / speed,
    );
    return () => clearTimeout(timer);
  }, [version, mode, head, speed, isStill]);

  useEffect(() => {
    const wanted = mode === 'following' ? null : String(version);
    if (wanted === inUrl) return;
    const timer = setTimeout(() => change({ version: wanted }, { replace: true }), ADDRESS_REST_MS);
    return () => clearTimeout(timer);
  }, [version, mode, inUrl, change]);

  return {
    version,
    mode,
    speed,
    setSpeed,
    seek: (to) =>
      setPlace(
        to >= head ? { version: head, mode: 'following' } : { version: Math.max(1, to), mode: 'paused' },
      ),
    play: () => setPlace({ version: version < head ? version : 1, mode: 'playing' }),
    pause: () => setPlace({ version, mode: 'paused' }),
  };
}
