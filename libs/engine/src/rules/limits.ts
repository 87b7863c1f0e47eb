/** The limits that hold for every ruleset. */
export const LIMITS = {
  idLength: 128,
  metadataEntries: 16,
  metadataLength: 256,
  turnTimeoutSeconds: { min: 0.1, max: 30 * 24 * 60 * 60 },
  rounds: 1000,
  diceInExpression: 100,
  dieSides: 1000,
  /** Far more than any real command causes. Reaching it means that effects are feeding each other. */
  eventsPerCommand: 10_000,
  rollsPerCommand: 1_000_000,
  commandsPerTurn: 500,
  /** How often teams may come to owe a decision in one turn, before bots give it up for endless. */
  asksPerTurn: 10_000,
  /** In characters of JSON. A larger state is left out of `StateRevealed`, so that the end can always be stored. */
  revealedState: 2_000_000,
} as const;
