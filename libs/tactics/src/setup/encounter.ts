import { suggestName } from '@skald/engine/rules';
import { refuseTeam } from '../battle/look-up';
import { refuseSolid } from '../movement/destination';
import type { Objective } from '../objectives/definition';
import { isReinforcement } from './members';
import { accepted, refuse } from './refused';
import type { TacticsSetup } from './setup';

/** Refuses sides, reinforcements, hazards and objectives that could never come into play. */
export function checkEncounter(setup: TacticsSetup): void {
  const { grid, maxRounds, teams, zones = [], objectives = [] } = setup;
  if (new Set(teams.map(({ id, side = id }) => side)).size < 2) {
    refuse('invalid-setup', 'all the teams are on one side, so there is nobody to fight');
  }
  for (const { side } of teams) {
    const alike = teams
      .map((team) => team.side ?? team.id)
      .find((other) => other !== side && other.toLowerCase() === side?.toLowerCase());
    if (alike) {
      refuse('invalid-setup', `the sides "${side}" and "${alike}" differ only in case, and would be enemies`);
    }
  }
  if (teams.every(({ members }) => members.every(isReinforcement))) {
    refuse('invalid-setup', 'every member is a reinforcement, so nobody is there in round 1');
  }
  for (const { id, arrivesInRound = 1 } of teams.flatMap(({ members }) => members)) {
    if (arrivesInRound > maxRounds) {
      refuse('invalid-setup', `${id} arrives in round ${arrivesInRound}, and maxRounds is ${maxRounds}`);
    }
  }
  for (const { position } of zones) accepted(refuseSolid(grid, position));
  for (const objective of objectives) checkObjective(setup, objective);
}

function checkObjective({ grid, maxRounds, teams }: TacticsSetup, objective: Objective): void {
  const { teamId } = objective;
  if (!teams.some(({ id }) => id === teamId)) accepted(refuseTeam(teams, teamId));
  if (objective.type === 'survive') {
    if (objective.rounds <= maxRounds) return;
    refuse(
      'invalid-setup',
      `${teamId} is to survive ${objective.rounds} rounds, and maxRounds is ${maxRounds}`,
    );
  }
  const memberIds = teams.flatMap(({ members }) => members.map(({ id }) => id));
  for (const id of objective.combatantIds ?? []) {
    if (!memberIds.includes(id)) {
      refuse(
        'unknown-combatant',
        `an objective names "${id}", and there is no such member${suggestName(id, memberIds)}`,
      );
    }
  }
  if (objective.type === 'reach') for (const cell of objective.cells) accepted(refuseSolid(grid, cell));
}
