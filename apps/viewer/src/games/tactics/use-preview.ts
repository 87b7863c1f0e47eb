import type { Action, State } from '@skald/client';
import { Refusal } from '@skald/engine/rules';
import { previewAction, previewMove } from '@skald/tactics';
import type { ActionPreview, MovePreview, TacticsContent } from '@skald/tactics';
import { useMemo } from 'react';
import { useCompiledContent } from './compiled-content';

export interface Battle {
  readonly state: State<'tactics'>;
  readonly content: TacticsContent;
}

export type CommandPreview = ActionPreview | MovePreview;

export function previewOf(battle: Battle, command: Action<'tactics'>): CommandPreview | Refusal | undefined {
  if (command.type === 'move') return previewMove(battle, command);
  const isAction = command.type === 'attack' || command.type === 'use-ability' || command.type === 'use-item';
  return isAction ? previewAction(battle, command) : undefined;
}

/** It is worked out from the state on show, so it knows no more than the view does. */
export function usePreview(
  state: State<'tactics'>,
  command: Action<'tactics'> | undefined,
): CommandPreview | undefined {
  const content = useCompiledContent();
  return useMemo(() => {
    const preview = command && previewOf({ state, content }, command);
    return preview instanceof Refusal ? undefined : preview;
  }, [state, content, command]);
}
