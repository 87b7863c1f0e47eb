import type { Action } from '../abilities/definition';
import type { ActionCommand } from '../abilities/plan';
import type { Combatant } from '../battle/state';

/** Something that a bot might do with its action, here or after a move. */
export interface Option {
  readonly command: ActionCommand;
  readonly action: Action;
  /** Whom it is aimed at, or whose cell. */
  readonly subject: Combatant;
  readonly worth: number;
}
