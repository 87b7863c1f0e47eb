import type { TacticsContent } from '@skald/tactics';
import { usePinned } from '../content';

/** The battle's content as the rules read it. */
export function useCompiledContent(): TacticsContent {
  return usePinned().content as TacticsContent;
}
