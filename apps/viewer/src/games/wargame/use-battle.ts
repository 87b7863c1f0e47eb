import type { Action, State } from '@skald/client';
import { previewOrder } from '@skald/wargame';
import type { Battle, OrderPreview, WargameContent } from '@skald/wargame';
import { useMemo } from 'react';
import { usePinned } from '../content';

/** The state on show with the battle's own content, as the rules take them. */
export function useBattle(state: State<'wargame'>): Battle {
  const content = usePinned().content as WargameContent;
  return useMemo(() => ({ state, content }), [state, content]);
}

export function usePreview(battle: Battle, command: Action<'wargame'> | undefined): OrderPreview {
  return useMemo(() => (command ? previewOrder(battle, command) : {}), [battle, command]);
}
