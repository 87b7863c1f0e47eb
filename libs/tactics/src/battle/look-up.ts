// Finds whom a client has named, or words the refusal.
import { Refusal, suggestName } from '@skald/engine/rules';
import type { TacticsRefusal } from './refusals';
import { findCombatant, findUnseen, isIdTaken } from './roster';
import type { Combatant, TacticsState, Team } from './state';

/** The one refusal for whoever is out of sight, so that it tells nothing of where that is or what has become of it. */
export function refuseUnseen(id: string): TacticsRefusal {
  return new Refusal('target-unseen', `${id} is not in sight`);
}

export function lookUpCombatant(state: TacticsState, id: string): Combatant | TacticsRefusal {
  const combatant = findCombatant(state, id);
  if (combatant) return combatant;
  if (findUnseen(state, id)) return refuseUnseen(id);
  if (isIdTaken(state, id)) return new Refusal('unknown-combatant', `${id} has not arrived yet`);
  const hint = suggestName(id, state.fog ? state.turnOrder : state.combatants.map((other) => other.id));
  return new Refusal('unknown-combatant', `there is no combatant "${id}"${hint}`);
}

export function lookUpTeam({ teams }: TacticsState, teamId: string): Team | TacticsRefusal {
  const team = teams.find(({ id }) => id === teamId);
  if (team) return team;
  return refuseTeam(teams, teamId);
}

export function refuseTeam(teams: readonly Pick<Team, 'id' | 'side'>[], teamId: string): TacticsRefusal {
  const ally = teams.find(({ side }) => side === teamId);
  const hint = ally
    ? `; that is a side, so name one of its teams, such as "${ally.id}"`
    : suggestName(
        teamId,
        teams.map(({ id }) => id),
      );
  return new Refusal('unknown-team', `there is no team "${teamId}"${hint}`);
}
