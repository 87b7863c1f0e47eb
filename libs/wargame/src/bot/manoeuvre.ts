import type { WargameCommand } from '../battle/commands';
import type { DeployedUnit, Objective } from '../battle/state';
import { CONTACT } from '../melee/charge-route';
import { approach } from '../movement/approach';
import { mobilityOf } from '../movement/mobility';
import { endOf } from '../movement/route';
import { OBJECTIVE_REACH } from '../objectives/objectives';
import { distanceBetween } from '../table/geometry';
import { standsInCover } from '../table/sight';
import type { Point } from '../table/table';
import type { Battle } from '../types';
import { bestShot, chargeWorth } from './appraisal';
import { chargeOrder } from './charge-order';
import { objectiveFor, shelterAt } from './goals';
import { hasTooManyRules } from './rule-load';

// Ground is weighed against expected wounds at these rates.
const ON_OBJECTIVE = 1.5;
const ON_OBJECTIVE_AT_THE_END = 20;
const IN_COVER = 0.3;
const PER_INCH = 0.12;
/** An objective that the rounds left are too few to reach. */
const OUT_OF_REACH = 3;
const CHARGES_TRIED = 2;

/** The move or charge that gains most in ground and wounds together, or nothing if holding does. */
export function manoeuvre(
  battle: Battle,
  unit: DeployedUnit,
  enemies: readonly DeployedUnit[],
): WargameCommand | undefined {
  const { state } = battle;
  const { id: unitId, position: from } = unit;
  const objective = objectiveFor(state, unit, enemies);
  const goal = (objective ?? enemies[0])?.position;
  if (!goal || hasTooManyRules(battle, unit)) return undefined;
  const rush = mobilityOf(battle, unit, 'rush');
  const progressAt = groundWorth(objective, goal, state.rounds - state.round, rush.allowance);
  const groundAt = (point: Point): number =>
    progressAt(point) + (standsInCover(state.table, point) ? IN_COVER : 0);
  const shotFrom = (point: Point): number => bestShot(battle, unit, point, enemies)?.worth ?? 0;

  let best: WargameCommand | undefined;
  let highest = groundAt(from) + shotFrom(from);
  const isThere = objective && distanceBetween(from, goal) <= OBJECTIVE_REACH;
  const shelter =
    objective && !(isThere && standsInCover(state.table, from))
      ? shelterAt(state.table, objective)
      : undefined;
  for (const aim of [isThere ? undefined : goal, shelter].filter((point) => point !== undefined)) {
    for (const mode of ['advance', 'rush'] as const) {
      const route = approach(state, { unit, from, mobility: mobilityOf(battle, unit, mode) }, aim);
      if (!route) continue;
      // A way round a wall may lead away at first, so any step that was found counts for a little.
      const least = isThere ? -Infinity : progressAt(from) + route.distance / 100;
      const worth =
        Math.max(groundAt(endOf(route)), least) + (mode === 'advance' ? shotFrom(endOf(route)) : 0);
      if (worth > highest) [best, highest] = [{ type: 'move', unitId, mode, path: route.path }, worth];
    }
  }

  const mobility = mobilityOf(battle, unit, 'charge');
  const charges = enemies
    .filter(({ position }) => distanceBetween(from, position) <= mobility.allowance + CONTACT)
    .map((target) => ({ target, worth: chargeWorth(battle, unit, target) + groundAt(target.position) }))
    .filter(({ target, worth }) => worth > highest && !hasTooManyRules(battle, target))
    .sort((a, b) => b.worth - a.worth);
  for (const { target } of charges.slice(0, CHARGES_TRIED)) {
    const order = chargeOrder(state, unit, target, mobility);
    if (order) return order;
  }
  return best;
}

function groundWorth(
  objective: Objective | undefined,
  goal: Point,
  roundsLeft: number,
  rush: number,
): (point: Point) => number {
  return (point) => {
    const gap = distanceBetween(point, goal) - OBJECTIVE_REACH;
    if (!objective) return -PER_INCH * Math.max(0, gap);
    if (gap <= 0) return roundsLeft === 0 ? ON_OBJECTIVE_AT_THE_END : ON_OBJECTIVE;
    if (roundsLeft === 0) return 0;
    return -PER_INCH * gap - (gap > roundsLeft * rush ? OUT_OF_REACH : 0);
  };
}
