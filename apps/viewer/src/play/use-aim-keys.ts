import { useWindowEvent } from '@mantine/hooks';
import type { Point, RulesetId } from '@skald/client';
import type { Aim } from '../games/game';
import { cycleOption, nudge } from './aiming';

const WAYS: Readonly<Partial<Record<string, Point>>> = {
  ArrowUp: { x: 0, y: -1 },
  ArrowRight: { x: 1, y: 0 },
  ArrowDown: { x: 0, y: 1 },
  ArrowLeft: { x: -1, y: 0 },
};
/** These have their own use for Escape. */
const OVERLAYS = '[role=menu], [role=dialog]';
/** And these for the arrows and letters. */
const FIELDS = 'input, textarea, select, [role=tablist]';

const BEFORE_OTHERS = { capture: true };

/** While an order is aimed, its keys work anywhere on the page, and the timeline does not get them. */
export function useAimKeys<R extends RulesetId>(aim: Aim<R>, onCancel: () => void): void {
  function actionOf({ key, shiftKey, target }: KeyboardEvent): (() => void) | undefined {
    const isIn = (selector: string): boolean =>
      target instanceof Element && target.closest(selector) !== null;
    if (isIn(OVERLAYS)) return undefined;
    if (key === 'Escape') return onCancel;
    if (isIn(FIELDS)) return undefined;
    if (key.toLowerCase() === 'r') return () => cycleOption(aim, shiftKey ? -1 : 1);
    const way = WAYS[key];
    return way && (() => nudge(aim, way, shiftKey));
  }

  useWindowEvent(
    'keydown',
    (event) => {
      const act = event.altKey || event.ctrlKey || event.metaKey ? undefined : actionOf(event);
      if (!act) return;
      event.preventDefault();
      event.stopPropagation();
      act();
    },
    BEFORE_OTHERS,
  );
}
