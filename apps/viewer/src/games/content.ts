import type { Ruleset } from '@skald/engine/rules';
import { createContext, use } from 'react';

/** The entries of a battle's content, by kind. */
export type Definitions = Readonly<Record<string, readonly object[]>>;

/** What a battle pins: its version of the rules, and its content, which the page has checked against the hash. */
export interface Pinned {
  readonly ruleset: Ruleset;
  readonly definitions: Definitions;
  /** As the ruleset's functions take it. */
  readonly content: unknown;
}

export const PinnedRules = createContext<Pinned | undefined>(undefined);

export function usePinned(): Pinned {
  const pinned = use(PinnedRules);
  if (!pinned) throw new Error('No battle is on show');
  return pinned;
}
