import type { Affected } from '../content/fields';
import type { Cell } from '../grid/grid';
import type { Belongings } from '../items/belongings';
import type { Combatant, TacticsState, Team, UnseenCombatant } from './state';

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

/** In an audience's state: what it knows of someone who is out of its sight. */
export function findUnseen(
  { fog }: TacticsState,
  id: string | null | undefined,
): UnseenCombatant | undefined {
  return fog?.unseen.find((unseen) => unseen.id === id);
}

export function isIdTaken(state: TacticsState, id: string): boolean {
  return (
    (findCombatant(state, id) ?? findUnseen(state, id)) !== undefined ||
    (state.reinforcements ?? []).some(({ member }) => member.id === id)
  );
}

/** Counting the fallen, and those who have yet to arrive. */
export function headcount({ combatants, reinforcements = [] }: TacticsState): number {
  return combatants.length + reinforcements.length;
}

/** A combatant or a zone. */
type Partisan = Pick<Combatant, 'teamId' | 'side'>;

export function sideOf({ side, teamId }: Partisan): string {
  return side ?? teamId;
}

export function areAllies(a: Partisan, b: Partisan): boolean {
  return sideOf(a) === sideOf(b);
}

export function isAffected(affects: Affected, user: Partisan, other: Partisan): boolean {
  return affects === 'everyone' || areAllies(user, other) === (affects === 'allies');
}

export function sideOfTeam({ teams }: TacticsState, teamId: string): string {
  return teams.find(({ id }) => id === teamId)?.side ?? teamId;
}

/** For a combatant or a zone of this team. */
export function sideField(state: TacticsState, teamId: string): { side?: string } {
  const side = state.teams.find(({ id }) => id === teamId)?.side;
  return side === undefined ? {} : { side };
}

/** While the fight lasts, a team loses its right to loot only by conceding or by failing an objective. */
export function hasGivenUp({ mayLoot }: Team): boolean {
  return !mayLoot;
}

/** Whether it is defeated, and of a team that fights on. */
export function canBeRevived({ teams }: TacticsState, { condition, teamId }: Combatant): boolean {
  return condition === 'defeated' && teams.some((team) => team.id === teamId && !hasGivenUp(team));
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

/** Whether it has anyone standing, or still to arrive. */
export function isTeamFighting({ combatants, reinforcements = [] }: TacticsState, teamId: string): boolean {
  return (
    combatants.some((combatant) => combatant.teamId === teamId && isStanding(combatant)) ||
    reinforcements.some((late) => late.teamId === teamId)
  );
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
