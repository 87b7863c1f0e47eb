import type { Departure, Fight } from '../battle/fight';
import { findCombatant, hasGivenUp, isStanding, isTeamFighting, sideOf, sideOfTeam } from '../battle/roster';
import type { Combatant, TacticsState } from '../battle/state';
import { isSameCell } from '../grid/grid';
import type { Objective } from './definition';

/** Tells of each `protect` that has failed, and returns the sides that have lost by it. */
export function failObjectives(fight: Fight, departures: readonly Departure[]): Set<string> {
  const { state } = fight;
  return decide(
    fight,
    departures,
    'ObjectiveFailed',
    (objective) => objective.type === 'protect' && objective.combatantIds.some((id) => isDefeated(state, id)),
  );
}

/** Tells of each objective that is met, and returns the sides that have won by it. */
export function meetObjectives(
  fight: Fight,
  departures: readonly Departure[],
  isRoundOver: boolean,
): Set<string> {
  return decide(fight, departures, 'ObjectiveMet', (objective) => isMet(fight.state, objective, isRoundOver));
}

function decide(
  fight: Fight,
  departures: readonly Departure[],
  type: 'ObjectiveMet' | 'ObjectiveFailed',
  isDecided: (objective: Objective) => boolean,
): Set<string> {
  const { state } = fight;
  const sides = new Set<string>();
  for (const [index, { objective, status }] of state.objectives?.entries() ?? []) {
    const { teamId } = objective;
    if (status !== 'open' || !isDecided(objective) || !isContending(state, teamId, departures)) continue;
    fight.emit({ type, data: { teamId, index } });
    sides.add(sideOfTeam(state, teamId));
  }
  return sides;
}

/** A side that has conceded, failed or been wiped out has no objectives any more. One that has only just fallen still has. */
function isContending(state: TacticsState, teamId: string, departures: readonly Departure[]): boolean {
  const side = sideOfTeam(state, teamId);
  return state.teams.some(
    (team) =>
      sideOfTeam(state, team.id) === side &&
      !hasGivenUp(team) &&
      (isTeamFighting(state, team.id) || departures.some(({ combatant }) => combatant.teamId === team.id)),
  );
}

function isMet(state: TacticsState, objective: Objective, isRoundOver: boolean): boolean {
  switch (objective.type) {
    case 'survive': {
      const side = sideOfTeam(state, objective.teamId);
      return (
        isRoundOver &&
        state.round >= objective.rounds &&
        state.combatants.some((one) => isStanding(one) && sideOf(one) === side)
      );
    }
    case 'reach': {
      const runners = state.combatants.filter((one) => isStanding(one) && isRunner(objective, one));
      return (
        runners.length > 0 &&
        runners.every(({ position }) => objective.cells.some((cell) => isSameCell(cell, position)))
      );
    }
    case 'defeat':
      return objective.combatantIds.every((id) => isDefeated(state, id));
    case 'protect':
      return false;
  }
}

export function isRunner(
  { teamId, combatantIds }: Extract<Objective, { type: 'reach' }>,
  combatant: Combatant,
): boolean {
  return (
    combatantIds?.includes(combatant.id) ?? (combatant.teamId === teamId && combatant.summonerId === null)
  );
}

function isDefeated(state: TacticsState, id: string): boolean {
  return findCombatant(state, id)?.condition === 'defeated';
}
