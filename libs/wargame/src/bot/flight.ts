import { Refusal } from '@skald/engine/rules';
import type { WargameCommand } from '../battle/commands';
import type { DeployedUnit } from '../battle/state';
import { entryAt } from '../entry-at';
import { routesOfDuty } from '../movement/duty';
import { enemyPassedBy, passingAttack } from '../movement/in-passing';
import { endOf } from '../movement/route';
import type { Route } from '../movement/route';
import { estimateWounds } from '../odds/estimate';
import type { Effect } from '../rules/traits';
import type { Battle } from '../types';
import { bestShot } from './appraisal';
import { harmOf } from './worth';

/** Of the moves that a unit must choose between, the one with the best attacks on the way and at the end. */
export function bestFlight(
  battle: Battle,
  unit: DeployedUnit,
  duty: Effect,
  enemies: readonly DeployedUnit[],
): WargameCommand {
  const worthOf = (route: Route): number => {
    const passed = enemyPassedBy(battle, unit, route);
    const onTheWay =
      passed && !(passed instanceof Refusal)
        ? harmOf(passed, estimateWounds(passingAttack(battle, unit, passed)))
        : 0;
    return onTheWay + (bestShot(battle, unit, endOf(route), enemies)?.worth ?? 0);
  };
  const routes = [...routesOfDuty(battle, unit, duty)];
  const worths = routes.map(worthOf);
  const { path } = entryAt(routes, worths.indexOf(Math.max(...worths)));
  return { type: 'move', unitId: unit.id, mode: 'advance', path };
}
