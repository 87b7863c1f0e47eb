import type { DeployedUnit, WargameState } from '../battle/state';
import type { Mobility } from '../movement/mobility';
import { isRoute, obstacleAt, surroundings, traceRoute, UNIT_SPACING } from '../movement/route';
import type { Route } from '../movement/route';
import { refuse } from '../refusals';
import type { Obstacle } from '../refusals';
import { distanceBetween, snap } from '../table/geometry';
import { showInches } from '../table/table';
import type { Point } from '../table/table';

/** A charge ends no further than this from its target. */
export const CONTACT = 1.2;

const ORIGIN = { x: 0, y: 0 };
const OFFSETS = Array.from({ length: 25 }, (_, tenth) => (tenth - 12) / 10);
/** Every point around a target at which a charge can end. */
const CONTACT_RING = OFFSETS.flatMap((x) => OFFSETS.map((y) => ({ x, y }))).filter((offset) => {
  const distance = distanceBetween(ORIGIN, offset);
  return distance >= UNIT_SPACING && distance <= CONTACT;
});

/** The route into contact with a unit: along `path`, or without one, the shortest in a straight line. */
export function chargeRoute(
  state: WargameState,
  unit: DeployedUnit,
  target: DeployedUnit,
  mobility: Mobility,
  path?: Point[],
): Route | Obstacle {
  const from = unit.position;
  const journey = { unit, from, mobility, charged: target };
  const gap = distanceBetween(path?.at(-1) ?? from, target.position);
  if (path && gap > CONTACT) {
    return () =>
      refuse(
        'out-of-range',
        `the path ends ${showInches(gap)} from ${target.id}, and ${mobility.mode === 'charge' ? 'a charge' : 'it'} must end within ${CONTACT}"`,
      );
  }
  // A rider has no place of its own to stay in.
  if (path || (gap <= CONTACT && unit.transportId === null)) return traceRoute(state, journey, path ?? []);

  const outOfReach: Obstacle = () =>
    refuse(
      'out-of-range',
      `${target.id} is ${showInches(gap)} away, and ${unit.id} ${mobility.mode === 'charge' ? 'charges' : 'moves'} ${mobility.allowance}"`,
    );
  if (gap > mobility.allowance + 2 * CONTACT) return outOfReach;
  const ends = CONTACT_RING.map(({ x, y }) => {
    const end = { x: target.position.x + x, y: target.position.y + y };
    return { end, distance: distanceBetween(from, end) };
  }).filter(({ distance }) => distance <= mobility.allowance);
  if (ends.length === 0) return outOfReach;
  const near = surroundings(state, from, mobility.allowance);
  const trace = ({ end }: { end: Point }): Route | Obstacle => traceRoute(near, journey, [snap(end)]);

  // The nearest nearly always does, which saves sorting the rest.
  const direct = trace(ends.reduce((nearest, end) => (end.distance < nearest.distance ? end : nearest)));
  if (isRoute(direct)) return direct;
  const crowd = surroundings(near, target.position, CONTACT);
  const open = ends.filter(({ end }) => !obstacleAt(crowd, unit, snap(end)));
  for (const end of open.sort((a, b) => a.distance - b.distance)) {
    const route = trace(end);
    if (isRoute(route)) return route;
  }
  return direct;
}
