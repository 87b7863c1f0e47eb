import type { Engagement } from '../attacks/situation';
import type { DeployedUnit, Unit } from '../battle/state';
import { refuse } from '../refusals';
import type { Obstacle } from '../refusals';
import { distanceBetween, passesNear } from '../table/geometry';
import { hasLineOfSight, isInCover, standsInCover } from '../table/sight';
import { showInches } from '../table/table';
import type { Point } from '../table/table';
import type { Battle } from '../types';

/** Whether a unit that stood at `from` would see the target. */
export function sees(battle: Battle, viewer: Unit, from: Point, target: DeployedUnit): boolean {
  const { state, content } = battle;
  return (
    hasLineOfSight(state.table, from, target.position) &&
    !isScreened(battle, viewer, from, target, content.rulebook.core.unitsBlockSight)
  );
}

/** Why a viewer does not see a target that it does not see. */
export function hiddenFrom({ state }: Battle, viewer: DeployedUnit, target: DeployedUnit): Obstacle {
  return () => {
    const screen = hasLineOfSight(state.table, viewer.position, target.position) ? 'another unit' : 'terrain';
    return refuse('no-line-of-sight', `${screen} hides ${target.id} from ${viewer.id}`);
  };
}

/** What keeps a spell or a power from a target. */
export function reachObstacle(
  battle: Battle,
  from: DeployedUnit,
  target: DeployedUnit,
  { name, range }: { readonly name: string; readonly range: number },
  needsSight: boolean,
): Obstacle | undefined {
  const distance = distanceBetween(from.position, target.position);
  if (distance > range) {
    return () =>
      refuse('out-of-range', `${name} reaches ${range}", and ${target.id} is ${showInches(distance)} away`);
  }
  return !needsSight || from === target || sees(battle, from, from.position, target)
    ? undefined
    : hiddenFrom(battle, from, target);
}

export function coverOf(
  battle: Battle,
  shooter: Unit,
  from: Point,
  target: DeployedUnit,
): Engagement['cover'] {
  const { state, content } = battle;
  if (isInCover(state.table, from, target.position)) {
    return standsInCover(state.table, target.position) ? 'in' : 'behind';
  }
  return isScreened(battle, shooter, from, target, content.rulebook.core.unitsGiveCover)
    ? 'behind'
    : undefined;
}

/** Whether a third unit stands nearer to the line than `inches`. Units hide nothing from the air, nor in it. */
function isScreened(
  { state }: Battle,
  viewer: Unit,
  from: Point,
  target: DeployedUnit,
  inches: number,
): boolean {
  if (inches === 0 || viewer.aloft || target.aloft) return false;
  return state.units.some(
    ({ id, position, aloft }) =>
      position !== null &&
      !aloft &&
      id !== viewer.id &&
      id !== target.id &&
      passesNear(from, target.position, position, inches),
  );
}
