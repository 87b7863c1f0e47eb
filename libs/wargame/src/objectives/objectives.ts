import { isDeployed } from '../battle/state';
import type { DeployedUnit, Objective, Unit } from '../battle/state';
import { distanceBetween } from '../table/geometry';
import type { Battle, Play } from '../types';

export const OBJECTIVE_REACH = 3;

/** Whether the unit would count for an objective that it is near at the end of this round. */
function canHold({ state, content }: Battle, { shaken, aloft, arrivedIn }: Unit): boolean {
  return !shaken && !aloft && (arrivedIn !== state.round || content.rulebook.core.arrivalsHoldObjectives);
}

/** The units that count for an objective. */
export function unitsAt(battle: Battle, { position }: Objective): DeployedUnit[] {
  return battle.state.units.filter(
    (unit): unit is DeployedUnit =>
      isDeployed(unit) &&
      canHold(battle, unit) &&
      distanceBetween(unit.position, position) <= OBJECTIVE_REACH,
  );
}

export function scoreObjectives(play: Play): void {
  for (const objective of play.state.objectives) {
    const [teamId, rival] = new Set(unitsAt(play, objective).map((unit) => unit.teamId));
    const objectiveId = objective.id;
    if (rival !== undefined) {
      if (objective.teamId !== null) play.emit({ type: 'ObjectiveContested', data: { objectiveId } });
    } else if (teamId !== undefined && teamId !== objective.teamId) {
      play.emit({ type: 'ObjectiveSeized', data: { objectiveId, teamId } });
    }
  }
}
