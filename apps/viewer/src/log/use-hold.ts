import { useRef, useState } from 'react';
import type { DOMAttributes } from 'react';

const SCROLLING_KEYS = new Set(['PageUp', 'PageDown', 'ArrowUp', 'ArrowDown']);
const END_SLACK_PX = 4;

interface Hold {
  readonly isHeld: boolean;
  readonly release: () => void;
  /** For the element that scrolls. */
  readonly handlers: DOMAttributes<HTMLElement>;
}

function isAtEnd({ scrollTop, clientHeight, scrollHeight }: HTMLElement): boolean {
  return scrollTop + clientHeight >= scrollHeight - END_SLACK_PX;
}

/**
 * Whether the reader has scrolled a list that otherwise scrolls itself. It is told by the reader's input, since a
 * scroll event does not say who caused it. The hold ends when they scroll to the end, or when `occasion` changes.
 */
export function useHold(occasion: string): Hold {
  const [heldOn, setHeldOn] = useState<string>();
  if (heldOn !== undefined && heldOn !== occasion) setHeldOn(undefined);
  const top = useRef(0);
  const hold = (): void => setHeldOn(occasion);
  const release = (): void => setHeldOn(undefined);
  return {
    isHeld: heldOn === occasion,
    release,
    handlers: {
      onWheel: ({ deltaY, currentTarget }) => (deltaY < 0 || !isAtEnd(currentTarget)) && hold(),
      onTouchMove: hold,
      onKeyDown: ({ key }) => SCROLLING_KEYS.has(key) && hold(),
      // On the scroll bar.
      onPointerDown: ({ target, currentTarget }) => target === currentTarget && hold(),
      onScroll({ currentTarget }) {
        if (currentTarget.scrollTop > top.current && isAtEnd(currentTarget)) release();
        top.current = currentTarget.scrollTop;
      },
    },
  };
}
