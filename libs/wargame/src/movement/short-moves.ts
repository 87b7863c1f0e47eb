import { Refusal } from '@skald/engine/rules';
import type { DeployedUnit } from '../battle/state';
import type { Point } from '../table/table';
import type { Play } from '../types';
import type { Mobility } from './mobility';
import { isRoute, legsOf, traceRoute } from './route';
import type { Ground, Journey } from './route';
import { travel } from './travel';

// Straight moves that are asked for before dice are rolled, and made after them if they still can be.

/** `field` is the one of the command that gives `to`. */
export function judgeShortMove(
  ground: Ground,
  journey: Journey,
  to: Point,
  field: string,
): Refusal | undefined {
  const route = traceRoute(ground, journey, legsOf(journey.from, [to]));
  if (isRoute(route)) return undefined;
  const { code, detail } = route();
  return new Refusal(code, `${field}: ${detail}`);
}

/** Goes to the first of the points that it can reach, and says whether there was one. */
export function moveShort(
  play: Play,
  unit: DeployedUnit,
  mobility: Mobility,
  points: readonly Point[],
): boolean {
  const from = unit.position;
  for (const to of points) {
    const route = traceRoute(play.state, { unit, from, mobility }, legsOf(from, [to]));
    if (!isRoute(route)) continue;
    if (route.path.length > 0) travel(play, unit, route);
    return true;
  }
  return false;
}
