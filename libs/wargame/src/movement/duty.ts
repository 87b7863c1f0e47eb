import { enemiesOf, mayGoWith } from '../battle/state';
import type { DeployedUnit } from '../battle/state';
import { refuse } from '../refusals';
import type { Obstacle } from '../refusals';
import type { Effect } from '../rules/traits';
import { towards } from '../table/geometry';
import type { Battle } from '../types';
import { traitsOf } from '../units/fighter';
import { mobilityOf } from './mobility';
import { isRoute, traceRoute } from './route';
import type { Route } from './route';

// A duty is an advance that a rule makes a unit take before it does anything else.

const BEARINGS = [-2, -1, 0, 1, 2]
  .flatMap((x) => [-2, -1, 0, 1, 2].map((y) => ({ x, y })))
  .filter(({ x, y }) => Math.max(Math.abs(x), Math.abs(y)) === 2);
/** What is tried keeps this far inside the least and the most that the unit may go. It decides whether a duty lapses. */
const GRID_STEP = 0.1;
const MOST_AIMS = 12;

/** The rule, if the unit has yet to move. A duty that no route can be found for lapses, so that a small table cannot hold up a game. */
export function dutyOf(battle: Battle, unit: DeployedUnit): Effect | undefined {
  const { state } = battle;
  if (state.activation?.moved || !mayGoWith(state, 'advance')) return undefined;
  const rule = traitsOf(battle, unit).best('movement', 'compulsory');
  return rule && !routesOfDuty(battle, unit, rule).next().done ? rule : undefined;
}

/** Some routes that fulfil a duty: towards enemies, and all round the compass. Each is traced only when it is asked for. */
export function* routesOfDuty(battle: Battle, unit: DeployedUnit, duty: Effect): Generator<Route> {
  const { state } = battle;
  const from = unit.position;
  const mobility = mobilityOf(battle, unit, 'advance');
  const aims = [
    ...enemiesOf(state, unit)
      .slice(0, MOST_AIMS)
      .map(({ position }) => position),
    ...BEARINGS.map(({ x, y }) => ({ x: from.x + x, y: from.y + y })),
  ];
  for (const aim of aims) {
    for (const length of [duty.value + GRID_STEP, mobility.allowance - GRID_STEP]) {
      const route = traceRoute(state, { unit, from, mobility }, [towards(from, aim, length)]);
      if (isRoute(route) && route.distance >= duty.value) yield route;
    }
  }
}

/** What keeps a unit from ending its activation, or from shooting, before it has moved. */
export function dutyObstacle(battle: Battle, unit: DeployedUnit): Obstacle | undefined {
  const rule = dutyOf(battle, unit);
  return (
    rule &&
    (() =>
      refuse(
        'must-move',
        `${rule.rule} makes ${unit.id} advance first, straight and for ${rule.value}" or more`,
      ))
  );
}
