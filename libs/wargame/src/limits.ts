/** What a set-up, an army or a rule may hold. */
export const WARGAME_LIMITS = {
  unitsPerSide: 100,
  modelsPerUnit: 100,
  heroesPerUnit: 4,
  woundsPerUnit: 10_000,
  weaponsPerUnit: 24,
  rulesPerUnit: 48,
  rulesPerWeapon: 16,
  weaponCopies: 1000,
  attacks: 100,
  rating: 100,
  spells: 24,
  spellsPerRound: 12,
  spellTargets: 6,
  /** From one side, or against it from one unit. More could not change a die of six sides. */
  tokensOnRoll: 12,
  powersPerActivation: 12,
  /** Pending rules on one unit, and marks. */
  giftsPerUnit: 16,
  /** Pairs of units in one question: enough for two whole army books. */
  matchups: 4096,
  points: 1_000_000,
  nameLength: 100,
  causeLength: 300,
  listLength: 4 * 1024 * 1024,
  inches: 240,
  terrainPieces: 100,
  objectives: 20,
  pathLegs: 32,
  /** Bytes of JSON. These two keep the opening and any one command under 1 MiB, and so well inside an append. */
  setupBytes: 500_000,
  attackBytes: 300_000,
} as const;
