import { removeModels } from '../attacks/take-wounds';
import { isDeployed, unitById } from '../battle/state';
import type { Unit, WargameState } from '../battle/state';
import { obstacleAt, surroundings } from '../movement/route';
import { testDanger } from '../movement/travel';
import { distanceBetween, nearestFirst, snap } from '../table/geometry';
import type { Point } from '../table/table';
import type { Play } from '../types';
import { isAlive } from '../units/fighter';

const WRECK = 'a wrecked transport';

/** Riders whose transport is gone are put down near where it fell, test as for dangerous terrain, and are Shaken. */
export function emptyWrecks(play: Play): void {
  const { state, content } = play;
  for (const unit of state.units) {
    const { id: unitId, transportId } = unit;
    const wreck = transportId === null ? null : unitById(state, transportId).fellAt;
    if (transportId === null || !wreck) continue;
    const position = spotNear(state, unit, wreck, content.rulebook.core.transportReach);
    if (!position) {
      removeModels(
        play,
        unit,
        [...unit.models.keys()].filter((model) => isAlive(unit.models, model)),
        WRECK,
      );
      continue;
    }
    play.emit({ type: 'UnitDisembarked', data: { unitId, transportId, position } });
    testDanger(play, unit, WRECK);
    if (isDeployed(unit) && !unit.shaken) play.emit({ type: 'UnitShaken', data: { unitId } });
  }
}

/** The nearest free point of a 1" lattice. */
function spotNear(state: WargameState, unit: Unit, centre: Point, reach: number): Point | undefined {
  const offsets = Array.from({ length: 2 * Math.floor(reach) + 1 }, (_, step) => step - Math.floor(reach));
  const spots = offsets
    .flatMap((x) => offsets.map((y) => ({ position: snap({ x: centre.x + x, y: centre.y + y }) })))
    .filter(({ position }) => distanceBetween(position, centre) <= reach);
  const near = surroundings(state, centre, reach);
  return nearestFirst(centre, spots).find(({ position }) => !obstacleAt(near, unit, position))?.position;
}
