import { Refusal, suggestName } from '@skald/engine/rules';
import type { Cell } from '../grid/grid';
import type { TacticsRefusal } from './refusals';
import type { Belongings } from '../items/belongings';
import type { Combatant, TacticsState } from './state';

export function findCombatant(
  { combatants }: TacticsState,
  id: string | null | undefined,
): Combatant | undefined {
  for (const combatant of combatants) if (combatant.id === id) return combatant;
  return undefined;
}

/** For an id from the state or from an event. */
export function combatantOf(state: TacticsState, id: string | null | undefined): Combatant {
  const combatant = findCombatant(state, id);
  if (!combatant) throw new RangeError(`The battle has no combatant ${JSON.stringify(id)}`);
  return combatant;
}

/** For an id that a client sent. */
export function lookUpCombatant(state: TacticsState, id: string): Combatant | TacticsRefusal {
  const combatant = findCombatant(state, id);
  if (combatant) return combatant;
  const hint = suggestName(
    id,
    state.combatants.map((other) => other.id),
  );
  return new Refusal('unknown-combatant', `there is no combatant "${id}"${hint}`);
}

export function isStanding({ condition }: Combatant): boolean {
  return condition === 'standing';
}

export function isBelowHalfHealth({ health, maxHealth }: Combatant): boolean {
  return health * 2 < maxHealth;
}

/** Who stands on a cell, leaving `except` aside. */
export function occupantOf(
  { combatants }: TacticsState,
  { x, y }: Cell,
  except?: Combatant,
): Combatant | undefined {
  for (const combatant of combatants) {
    const { position } = combatant;
    if (position.x === x && position.y === y && combatant !== except && isStanding(combatant)) {
      return combatant;
    }
  }
  return undefined;
}

export function heroesOf(state: TacticsState, teamId: string): Combatant[] {
  return state.combatants.filter((combatant) => combatant.teamId === teamId && combatant.kind === 'hero');
}

export function isTeamStanding(state: TacticsState, teamId: string): boolean {
  return state.combatants.some((combatant) => combatant.teamId === teamId && isStanding(combatant));
}

/** For the events that a character's own ledger is paid from. */
export function characterField({ characterId }: Combatant): { characterId?: string } {
  return characterId === null ? {} : { characterId };
}

/** What lies uncollected for one of the battle's teams. */
export function pileOf({ loot }: TacticsState, teamId: string): Belongings {
  const pile = loot[teamId];
  if (!pile) throw new RangeError(`The battle has no team "${teamId}"`);
  return pile;
}
