import { LIMITS } from '@skald/engine/rules';
import type { Combatant } from '../battle/state';

export type Placement = Pick<Combatant, 'id' | 'teamId' | 'name' | 'position'>;

/** A combatant with no stats and nothing to its name, for a class or a monster to fill in. */
export function newCombatant(kind: Combatant['kind'], { id, teamId, name, position }: Placement): Combatant {
  return {
    id,
    teamId,
    name,
    kind,
    condition: 'standing',
    position,
    health: 0,
    maxHealth: 0,
    attack: 0,
    defense: 0,
    might: 0,
    finesse: 0,
    speed: 0,
    initiative: 0,
    initiativeModifier: 0,
    resistances: {},
    tags: [],
    abilityIds: [],
    classId: null,
    level: null,
    characterId: null,
    equipment: {},
    monsterId: null,
    tierId: null,
    color: null,
    behavior: null,
    traitIds: [],
    experienceValue: 0,
    summonerId: null,
    firstRound: 1,
    turnsTaken: 0,
    defending: false,
    statuses: [],
    resources: [],
    cooldowns: [],
    comboProgress: [],
    zoneInstanceIds: [],
    experience: 0,
    currency: {},
    items: [],
  };
}

/** A shallow copy, with the fields in one order wherever it came from, so that V8 has one layout to read. */
export function copyOfCombatant(combatant: Combatant): Combatant {
  return Object.assign(newCombatant(combatant.kind, combatant), combatant);
}

/** `goblin-1`, or the first number after it that is free. */
export function numberedId(stem: string, isTaken: (id: string) => boolean): string {
  for (let number = 1; ; number++) {
    const id = `${stem.slice(0, LIMITS.idLength - 8)}-${number}`;
    if (!isTaken(id)) return id;
  }
}
