import { isDeployed } from '../battle/state';
import type { DeployedUnit, Objective, WargameState } from '../battle/state';
import { distanceBetween } from '../table/geometry';
import type { Play } from '../types';

export const OBJECTIVE_REACH = 3;

/** The units that count for an objective. */
export function unitsAt({ units }: WargameState, { position }: Objective): DeployedUnit[] {
  return units.filter(
    (unit): unit is DeployedUnit =>
      isDeployed(unit) && !unit.shaken && distanceBetween(unit.position, position) <= OBJECTIVE_REACH,
  );
}

export function scoreObjectives(play: Play): void {
  for (const objective of play.state.objectives) {
    const [teamId, rival] = new Set(unitsAt(play.state, objective).map((unit) => unit.teamId));
    const objectiveId = objective.id;
    if (rival !== undefined) {
      if (objective.teamId !== null) play.emit({ type: 'ObjectiveContested', data: { objectiveId } });
    } else if (teamId !== undefined && teamId !== objective.teamId) {
      play.emit({ type: 'ObjectiveSeized', data: { objectiveId, teamId } });
    }
  }
}
