import { unitById } from '../battle/state';
import type { DeployedUnit, Unit } from '../battle/state';
import { mobilityOf } from '../movement/mobility';
import { distanceBetween, snap } from '../table/geometry';
import type { Point } from '../table/table';
import { boardingObstacle, capacityOf } from '../transports/places';
import type { Battle } from '../types';
import { longestRangeOf } from './appraisal';

/** A unit that shoots further than this has targets from its own zone, and would waste its rounds inside. */
const LONG_RANGE = 24;
/** Clear of the transport, in inches. */
const DOORSTEP = 1.5;

/** A transport for the unit to deploy in, if it is better off in one. */
export function rideFor(battle: Battle, unit: Unit): Unit | undefined {
  const transport = battle.state.units.find(
    (other) =>
      other.teamId === unit.teamId && capacityOf(battle, other) > 0 && !boardingObstacle(battle, unit, other),
  );
  return transport &&
    longestRangeOf(battle, unit) <= LONG_RANGE &&
    !mobilityOf(battle, unit, 'advance').forbiddenBy
    ? transport
    : undefined;
}

/** Whether a rider gains by staying in: it is still far from its goal, and its transport can take it nearer. */
export function staysAboard(battle: Battle, { transportId, position }: DeployedUnit, goal: Point): boolean {
  const { state, content } = battle;
  if (transportId === null || state.round >= state.rounds - 1) return false;
  const transport = unitById(state, transportId);
  const isUnderWay =
    !transport.aloft && transport.movedIn === state.round && transport.arrivedIn !== state.round;
  return isUnderWay && distanceBetween(position, goal) > 2 * content.rulebook.core.transportReach;
}

/** Places to get out at that are as near as can be. */
export function spotsBeside({ x, y }: Point): Point[] {
  return [-DOORSTEP, DOORSTEP].flatMap((offset) => [snap({ x: x + offset, y }), snap({ x, y: y + offset })]);
}
