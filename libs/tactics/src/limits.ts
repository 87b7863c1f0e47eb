/** The bounds of set-ups, content and play. From rules version 2, they keep any turn within what a store takes at once. */
export const TACTICS_LIMITS = {
  gridSide: 128,
  combatants: 200,
  /** Counting every summon, and everyone who has fallen. */
  combatantsEver: 500,
  /** With fog of war each team has a state of its own, and every step asks who sees whom. */
  teamsInFog: 8,
  combatantsInFog: 64,
  sight: 128,
  nameLength: 64,
  level: 100,
  health: 1_000_000,
  stat: 1000,
  speed: 50,
  range: 20,
  radius: 6,
  lineLength: 20,
  effects: 6,
  /** Of one status, trait, class, monster or item. */
  triggers: 8,
  modifiers: 8,
  /** Of one combatant's modifiers that hold, this many count towards a roll, its extra dice or its multipliers. */
  modifiersAtOnce: 32,
  /** The rolls of a monster's plain attack, and the `times` of an `attack` effect. */
  attacks: 10,
  summons: 8,
  hazards: 50,
  objectives: 16,
  /** An area reaches this many combatants, the nearest to its centre. */
  areaTargets: 40,
  /** For all the combos that one ability finishes. One combo alone never has more. */
  bonusLandings: 240,
  zonesPerCaster: 10,
  zonesPerBattle: 100,
  combosAtOnce: 8,
  /** On one combatant. Those that only zones hold are not counted, since there are only so many zones. Auras hold as many again. */
  statuses: 50,
  /** Past this many events a command stops walking and stops passing turns, and the next command goes on. */
  longCommand: 600,
  /** In the characters of `CommandSize`. A command this large is long, however few its events. */
  longCommandSize: 400_000,
  /** A command this large has no further effects. */
  commandSize: 700_000,
  /** Nor has one of this many events. In version 1 both hold only once it has triggers, pushes, auras or the like. */
  chainedEvents: 1000,
  /** The characters of JSON that the set-up and the spawned combatants may come to. */
  openingSize: 400_000,
  /** The starting statuses of all members, and the hazards that each starts in. */
  openingBearings: 300,
} as const;
