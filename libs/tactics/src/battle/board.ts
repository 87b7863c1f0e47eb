import type { TacticsContent } from '../content/content';
import type { TacticsState } from './state';

/** A battle to be read, not played. */
export interface Board {
  readonly state: TacticsState;
  readonly content: TacticsContent;
}
