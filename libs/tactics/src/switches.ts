/** What one version of the rules does otherwise than another. The rules read it as `content.switches`. */
export interface Switches {
  /** A combatant that bears `TACTICS_LIMITS.statuses` resists another. */
  readonly capsStatuses: boolean;
  /** A command is long by its size too, and is cut short at `TACTICS_LIMITS.commandSize`. */
  readonly capsCommandSize: boolean;
}

/** By rules version. A released version never changes, so a new switch is off in each of those. */
export const SWITCHES = {
  1: { capsStatuses: false, capsCommandSize: false },
  2: { capsStatuses: true, capsCommandSize: true },
} as const satisfies Record<number, Switches>;
