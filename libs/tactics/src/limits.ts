/**
 * The bounds of set-ups and content. They keep a command's events within what a store takes at once, unless content
 * presses on all of them together, with the longest ids and dice for each of the most targets.
 */
export const TACTICS_LIMITS = {
  gridSide: 128,
  combatants: 200,
  /** Counting every summon, and everyone who has fallen. */
  combatantsEver: 500,
  nameLength: 64,
  level: 100,
  health: 1_000_000,
  stat: 1000,
  speed: 50,
  range: 20,
  radius: 6,
  lineLength: 20,
  effects: 6,
  /** An area reaches this many combatants, the nearest to its centre. */
  areaTargets: 40,
  /** For all the combos that one ability finishes. One combo alone never has more. */
  bonusLandings: 240,
  zonesPerCaster: 10,
  zonesPerBattle: 100,
  combosAtOnce: 8,
  /** Past this many events a command stops walking and stops passing turns, and the next command goes on. */
  longCommand: 600,
  /** The characters of JSON that the set-up and the spawned combatants may come to. */
  openingSize: 400_000,
} as const;
