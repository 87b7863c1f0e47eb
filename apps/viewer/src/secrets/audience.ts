import { WHOLE_TRUTH } from '@skald/engine/rules';
import type { Audience } from '@skald/engine/rules';
import { createContext } from 'react';
import type { Recording } from '../replay/recording';

/** Whose knowledge the state on show is limited to. Undefined when that state is whole. */
export const LimitedTo = createContext<Audience | undefined>(undefined);

/** Every view is whole from the event that reveals the state. */
export function audienceAt(
  { revealedAt = Infinity }: Pick<Recording, 'revealedAt'>,
  view: string | undefined,
  version: number,
): Audience | undefined {
  return view === WHOLE_TRUTH || version >= revealedAt ? undefined : view;
}
