/** What one version of the rules does otherwise than another. The rules read it as `content.switches`. */
export interface Switches {
  /** A combatant that bears `TACTICS_LIMITS.statuses` resists another. */
  readonly capsStatuses: boolean;
  /** A command is long by its size too, and is cut short at `TACTICS_LIMITS.commandSize` or `chainedEvents`. */
  readonly capsCommandSize: boolean;
  /** An opener starts its combo again when the one in progress has run out of time. */
  readonly restartsCombos: boolean;
  /** Laying a harmful zone is an attack, and so ends a status such as `hidden`. */
  readonly countsZonesAsAttacks: boolean;
  /** `ZoneTicked` gives its damage and healing, and the events of those name the zone. */
  readonly itemisesZoneTicks: boolean;
  /** `abort` emits `LootAbandoned` for each team that could have taken more. */
  readonly abandonsLootOnAbort: boolean;
}

/** By rules version. A released version never changes, so a new switch is off in each of those. */
export const SWITCHES = {
  1: {
    capsStatuses: false,
    capsCommandSize: false,
    restartsCombos: false,
    countsZonesAsAttacks: false,
    itemisesZoneTicks: false,
    abandonsLootOnAbort: false,
  },
  2: {
    capsStatuses: true,
    capsCommandSize: true,
    restartsCombos: true,
    countsZonesAsAttacks: true,
    itemisesZoneTicks: true,
    abandonsLootOnAbort: true,
  },
} as const satisfies Record<number, Switches>;
